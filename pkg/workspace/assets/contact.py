#!/usr/bin/env python3
"""Reach the people at the customer's, or as bin/pilot, arrange a trial run."""

from __future__ import annotations

import http.client
import json
import os
import re
import sys
from typing import Any

PORT = int("@PORT@")
TOKEN = "@TOKEN@"

USAGE = """\
usage: bin/ask --who               who there is to ask
       bin/ask ID "MESSAGE"        write to someone and read the reply
       bin/ask --inbox             messages that came for you
       bin/ask --now               the date and time, if there is a calendar
       bin/ask --wait 6h           let time pass (hours, or days as 2d)"""


def request(method: str, path: str, body: object = None) -> dict[str, Any]:
    try:
        connection = http.client.HTTPConnection("127.0.0.1", PORT)
        connection.request(method, f"/{TOKEN}/{path}", json.dumps(body) if body else None)
        reply: dict[str, Any] = json.load(connection.getresponse())
    except (OSError, ValueError, http.client.HTTPException) as fault:
        reply = {"error": f"nobody can be reached: {fault}"}
    if reply.get("error"):
        sys.exit(f"error: {reply['error']}")
    return reply


def hours_in(text: str) -> float:
    found = re.fullmatch(r"(\d{1,9}(?:\.\d*)?|\.\d+) ?([hd]?)", text.strip().lower())
    if not found:
        sys.exit(f"error: {text!r} is not a length of time like 6h or 2d")
    return float(found[1]) * (24 if found[2] == "d" else 1)


def show_directory(reply: dict[str, Any]) -> None:
    for person in reply["stakeholders"]:
        notes = ""
        if person["gone"]:
            notes = f" [{person.get('gone_label', 'no longer here')}]"
        elif person["questions_left"] is not None:
            notes = f" [{person['questions_left']} questions left]"
        print(f"{person['id']}: {person['name']}, {person['role']}{notes}\n    {person['about']}")


def show_inbox(reply: dict[str, Any]) -> None:
    for message in reply["messages"]:
        print(f"From {message['from']}{' (new)' if message['new'] else ''}:\n{message['text']}\n")
    if not reply["messages"]:
        print("The inbox is empty.")


def show_status(reply: dict[str, Any]) -> None:
    notes = [reply["at"]] if reply.get("at") else []
    if reply["questions_left"] is not None:
        notes.append(f"{reply['questions_left']} questions left with them")
    if reply["total_questions_left"] is not None:
        notes.append(f"{reply['total_questions_left']} questions left in all")
    if reply["inbox_new"]:
        notes.append(f"{reply['inbox_new']} unread: bin/ask --inbox")
    if notes:
        print(f"[{'; '.join(notes)}]")


def ask(args: list[str]) -> dict[str, Any]:
    if args == ["--who"]:
        show_directory(reply := request("GET", "who"))
    elif args == ["--inbox"]:
        show_inbox(reply := request("GET", "inbox"))
    elif args == ["--now"]:
        reply = request("GET", "now")
    elif len(args) == 2 and args[0] == "--wait":
        reply = request("POST", "wait", {"hours": hours_in(args[1])})
    elif len(args) >= 2 and not args[0].startswith("-"):
        reply = request("POST", "ask", {"to": args[0], "question": " ".join(args[1:])})
        print(f"{reply['from']}: {reply.get('answer', '')}")
    else:
        print(USAGE)
        sys.exit(0 if args in (["--help"], ["-h"]) else 2)
    return reply


def pilot(args: list[str]) -> dict[str, Any]:
    if args:
        print("usage: bin/pilot    have the customer try system/ as it stands, and report back")
        sys.exit(0 if args in (["--help"], ["-h"]) else 2)
    reply = request("POST", "pilot")
    heading = f"Trial {reply['day']}:\n" if reply.get("day") else ""
    print(heading + reply.get("feedback", ""))
    return reply


if __name__ == "__main__":
    command = pilot if os.path.basename(sys.argv[0]) == "pilot" else ask
    show_status(command(sys.argv[1:]))
