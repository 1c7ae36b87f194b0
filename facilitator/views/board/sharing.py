"""How phones find the board: this machine's address on the room's network, and a QR code of the link."""

import io
import ipaddress
from collections.abc import Iterable

_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "tun", "tap", "wg", "vpn")


def lan_address() -> str | None:
    """Read from the adapters: asking a resolver or probing a route could send a packet."""
    import ifaddr

    adapters = ifaddr.get_adapters()
    return likeliest((each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str))


def likeliest(addresses: Iterable[tuple[str, str]]) -> str | None:
    """Of these adapters' names and IPv4 addresses, the address that a phone on the Wi-Fi would reach."""
    ranked = []
    for name, text in addresses:
        address = ipaddress.ip_address(text)
        if not (address.is_loopback or address.is_link_local):
            virtual = any(word in name.lower() for word in _VIRTUAL)
            ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return min(ranked)[-1] if ranked else None


def qr(url: str) -> str:
    """The link as lines of block characters, light on dark."""
    import segno

    out = io.StringIO()
    segno.make_qr(url).terminal(out, compact=True, border=2)
    return out.getvalue().rstrip("\n")


def qr_image(url: str) -> str:
    """The link as a `data:` address for an image."""
    import segno

    return segno.make_qr(url).svg_data_uri(border=3, light="#fff", omitsize=True)
