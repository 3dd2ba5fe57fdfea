"""What we assume of other systems and browsers, tried on made-up ones."""

import ctypes
import os
import re
import stat
import sys
from importlib.resources import files as package_files
from types import SimpleNamespace

import ifaddr
import pytest

from tablier.cli import keyboard
from tablier.lab.jobs import processes
from tablier.records import files
from tablier.server import phones
from tablier.server.addresses import Site

WINDOWS = {
    "TAP-Windows Adapter V9": "10.8.0.6",
    "Cisco AnyConnect Secure Mobility Client": "192.168.200.4",
    "Acme Secure Link": "192.168.90.2",
    "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
    "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.23",
}


@pytest.mark.parametrize(
    ("default_route", "expected"),
    [
        ("10.0.0.23", ["10.0.0.23", "192.168.90.2"]),
        ("172.20.0.1", ["172.20.0.1", "192.168.90.2", "10.0.0.23"]),  # an external switch
        ("10.8.0.6", ["192.168.90.2", "10.0.0.23"]),  # all traffic goes through a VPN
        (None, ["192.168.90.2", "10.0.0.23"]),
    ],
)
def test_phones_are_sent_to_the_default_routes_adapter(monkeypatch, default_route, expected):
    adapters = [
        ifaddr.Adapter("{GUID}", name, [ifaddr.IP(address, 24, name)])
        for name, address in WINDOWS.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(phones, "default_route_address", lambda: default_route)
    assert phones.own_addresses(Site()) == expected


def test_a_file_is_synced_before_it_replaces_another_and_its_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "game", []
    path.write_text("old")

    def note(descriptor):
        found = os.fstat(descriptor)
        synced.append(
            ("folder" if stat.S_ISDIR(found.st_mode) else found.st_size, path.read_text())
        )

    monkeypatch.setattr(os, "fsync", note)
    monkeypatch.setattr(sys, "platform", "linux")
    files.save_bytes(path, b"newer")
    assert synced == [(5, "old"), ("folder", "newer")]


@pytest.mark.parametrize(("version", "width"), [((3, 12), 63), ((3, 13), 100)])
def test_windows_takes_63_jobs_before_python_3_13(monkeypatch, version, width):
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32", version_info=version))
    assert processes.Processes(100).width() == width


@pytest.mark.parametrize("modern", [True, False])
def test_the_windows_console_is_put_in_vt_mode_or_else_cleared(monkeypatch, capsys, modern):
    modes, commands = [], []
    kernel = SimpleNamespace(
        GetStdHandle=lambda number: 7,
        GetConsoleMode=lambda handle, mode: True,
        SetConsoleMode=lambda handle, mode: modes.append(mode) or modern,
    )
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: kernel, raising=False)
    monkeypatch.setattr(os, "system", commands.append)
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform="win32", stdout=sys.stdout))
    keyboard._clear()
    assert modes[0] & 0x4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
    assert ("\x1b[2J" in capsys.readouterr().out, commands) == (modern, [] if modern else ["cls"])


def test_no_style_sheet_has_a_range_query_which_older_safari_ignores():
    sheets = package_files("tablier.web").rglob("*.css")
    queries = [q for sheet in sheets for q in re.findall(r"@media[^{]*", sheet.read_text("utf-8"))]
    assert len(queries) > 10 and [query for query in queries if re.search("[<>]", query)] == []
