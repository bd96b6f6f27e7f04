"""TEMPORARY"""

from typing import Any

from wayline.service.client.client import Client

Data = dict[str, Any]
Service = Client
