"""Django's own admin, a reset and two faults: `python django_site.py DATABASE`. Prints its port once it listens."""

import sys

import django
from django.conf import settings
from django.contrib import admin
from django.contrib.auth import get_user_model
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

settings.configure(
    SECRET_KEY="for tests only",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": sys.argv[1]}},
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    INSTALLED_APPS=[
        f"django.contrib.{name}" for name in ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")
    ],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()


def reset(request=None):
    groups = django.apps.apps.get_model("auth", "Group").objects
    groups.all().delete()
    groups.create(name="Auditors")
    get_user_model().objects.all().delete()
    get_user_model().objects.create_superuser("admin", password="correct-horse-417")
    return HttpResponse(status=204)


def plant(request, fault):
    groups = admin.site.get_model_admin(django.apps.apps.get_model("auth", "Group"))
    groups.search_fields = ["id"] if fault == "blind-search" else ["name"]
    groups.save_model = lambda _request, group, _form, is_edit: (is_edit and fault == "lost-edit") or group.save()
    return HttpResponse(status=204)


urlpatterns = [path("admin/", admin.site.urls), path("reset", reset), path("fault/<fault>", plant)]

call_command("migrate", verbosity=0)
reset()
server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
server.set_app(StaticFilesHandler(get_wsgi_application()))
print(server.server_port, flush=True)
server.serve_forever()
