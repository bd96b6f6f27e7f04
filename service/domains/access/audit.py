import sqlalchemy as sa

from wayline.service.db.paging import Listing
from wayline.service.db.tables.events import Event
from wayline.service.domains.access.actor import Actor


def listing(actor: Actor, search: str = "") -> Listing[Event]:
    query = sa.select(Event).where(Event.project_id == actor.project_id, Event.actor.is_not(None))
    line = Event.actor + " " + Event.kind + " " + Event.summary
    query = query.where(*(line.icontains(word, autoescape=True) for word in search.split()))
    return Listing(query, [Event.cursor], newest_first=True)
