"""Refuse a commit that changes a feature's file without reading its scenarios again."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.execute("""
        CREATE FUNCTION check_feature_is_indexed() RETURNS trigger LANGUAGE plpgsql AS $$
        DECLARE
            touched record;
        BEGIN
            FOR touched IN SELECT OLD.project_id, OLD.path UNION SELECT NEW.project_id, NEW.path LOOP
                IF touched.path IS NOT NULL AND (
                    SELECT hash FROM files
                    WHERE project_id = touched.project_id AND path = touched.path AND kind = 'FEATURE'
                ) IS DISTINCT FROM (
                    SELECT hash FROM features
                    WHERE project_id = touched.project_id AND path = touched.path AND deleted_at IS NULL
                ) THEN
                    RAISE integrity_constraint_violation
                    USING MESSAGE = touched.path || ' was written without syncing its scenarios; use a push';
                END IF;
            END LOOP;
            RETURN NULL;
        END $$
    """)
    for table in ("files", "features"):
        op.execute(f"""
            CREATE CONSTRAINT TRIGGER feature_is_indexed AFTER INSERT OR DELETE OR UPDATE OF hash, path ON {table}
            DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_feature_is_indexed()
        """)


def downgrade() -> None:
    op.execute("DROP FUNCTION check_feature_is_indexed CASCADE")
