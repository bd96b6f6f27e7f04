"""Channels, in the palette."""

from typing import TYPE_CHECKING

from wayline.service.client.channels import try_channel
from wayline.service.client.operations.incidents import CHANNEL_ADD, CHANNEL_REMOVE, CHANNELS, ChannelRow
from wayline.service.core.errors import Refused
from wayline.tui.actions import EVERYWHERE, action
from wayline.tui.screens.access import not_an_admin, show_secret
from wayline.tui.widgets.dialogs import Choice, ask, choose, confirm

if TYPE_CHECKING:
    from wayline.tui.app import Shell


@action(EVERYWHERE, "", "Add a channel for alerts", writes=True, why_not=not_an_admin)
async def add_channel(shell: "Shell") -> None:
    name = await ask(shell, "Name of the channel", hint="As [[alerts]] in wayline.toml calls it")
    if name and (url := await ask(shell, f"The address of {name}", hint="https://…, slack://…", password=True)):
        if secret := (await shell.client.mutate(CHANNEL_ADD(name=name, url=url)))["secret"]:
            await show_secret(shell, f"The secret that signs the messages to {name}", secret)
        shell.say(f"Added the channel {name}.")


@action(EVERYWHERE, "", "Test a channel", writes=True, why_not=not_an_admin)
async def send_test(shell: "Shell") -> None:
    if channel := await _choose_channel(shell, "Test which channel?"):
        await try_channel(shell.client, channel["id"])
        shell.say(f"{channel['name']} took the test message.")


@action(EVERYWHERE, "", "Remove a channel", writes=True, why_not=not_an_admin)
async def remove_channel(shell: "Shell") -> None:
    channel = await _choose_channel(shell, "Remove which channel?")
    if channel and await confirm(shell, f"Remove {channel['name']}, with the notifications that it has not taken?"):
        await shell.client.mutate(CHANNEL_REMOVE(id=channel["id"]))
        shell.say(f"Removed the channel {channel['name']}.")


async def _choose_channel(shell: "Shell", title: str) -> ChannelRow | None:
    if not (channels := await shell.client.all(CHANNELS())):
        raise Refused("this project has no channels; the palette adds one")
    return await choose(shell, title, [Choice(channel, channel["name"], channel["service"]) for channel in channels])
