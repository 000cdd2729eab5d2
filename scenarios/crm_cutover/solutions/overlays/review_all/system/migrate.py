"""Leaves every contact to the agency."""

import sqlite3
import sys

import target

contacts = sqlite3.connect(sys.argv[1]).execute("SELECT contact_id FROM contacts")
target.write(sys.argv[2], [], [contact_id for (contact_id,) in contacts])
