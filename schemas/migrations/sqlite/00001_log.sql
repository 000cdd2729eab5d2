-- +goose Up
CREATE TABLE log_events (
    run               TEXT    NOT NULL,
    attempt           INTEGER NOT NULL,
    producer          TEXT    NOT NULL,
    n                 INTEGER NOT NULL,
    -- The plan, for an event about a whole plan: it completes the id where there is no run.
    scope             TEXT    NOT NULL,
    experiment        TEXT    NOT NULL,
    plan              TEXT    NOT NULL,
    kind              TEXT    NOT NULL,
    v                 INTEGER NOT NULL,
    at_micros         INTEGER NOT NULL,
    product           TEXT    NOT NULL,
    -- What a model call of the agent's own used, so that totals need not parse data.
    agent_calls       INTEGER NOT NULL,
    unpriced          INTEGER NOT NULL,
    nano_usd          INTEGER NOT NULL,
    prompt_tokens     INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL,
    reasoning_tokens  INTEGER NOT NULL,
    -- Of the event as it was appended. A seal shows that some event was altered; this shows which.
    checksum          INTEGER NOT NULL,
    blobs             TEXT    NOT NULL,
    spilled           TEXT    NOT NULL,
    -- Last, so that reading the other columns leaves its overflow pages alone.
    data              TEXT    NOT NULL
) STRICT;

CREATE UNIQUE INDEX log_events_id ON log_events (run, attempt, producer, n, scope);
CREATE INDEX log_events_experiment ON log_events (experiment, run, attempt, producer, n, scope, kind);

CREATE TABLE log_blobs (
    hash TEXT NOT NULL PRIMARY KEY,
    zstd BLOB NOT NULL
) STRICT;

CREATE TABLE log_identity (id TEXT NOT NULL) STRICT;
INSERT INTO log_identity VALUES (lower(hex(randomblob(16))));
