-- +goose Up
CREATE TABLE accounts (
    name          TEXT    NOT NULL PRIMARY KEY,
    role          TEXT    NOT NULL CHECK (role IN ('researcher', 'learner')),
    password_hash TEXT    NOT NULL,
    joined_at     INTEGER NOT NULL,
    -- An account is never deleted, because its name owns runs in the log.
    disabled      INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Secrets are stored as their SHA-256, and times in Unix seconds.
CREATE TABLE invitations (
    secret_hash TEXT    NOT NULL PRIMARY KEY,
    role        TEXT    NOT NULL,
    -- The account whose password it replaces, or '' for a new one.
    name        TEXT    NOT NULL,
    expires_at  INTEGER NOT NULL
) STRICT;

CREATE TABLE sign_ins (
    secret_hash TEXT    NOT NULL PRIMARY KEY,
    name        TEXT    NOT NULL REFERENCES accounts (name),
    expires_at  INTEGER NOT NULL
) STRICT;
