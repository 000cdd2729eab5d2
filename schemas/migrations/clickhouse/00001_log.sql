-- ClickHouse has no lock to take, so every statement must bear being run twice, and at once.
-- No table names its engine. It is ReplacingMergeTree, or in a replicated database the replicated one.
-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS log_events (
    run               String,
    attempt           Int64 CODEC(T64, LZ4),
    producer          LowCardinality(String),
    n                 Int64 CODEC(T64, LZ4),
    -- The plan, for an event about a whole plan: it completes the id where there is no run.
    scope             LowCardinality(String),
    experiment        LowCardinality(String),
    plan              LowCardinality(String),
    kind              LowCardinality(String),
    v                 Int64,
    at_micros         Int64 CODEC(Delta, LZ4),
    product           LowCardinality(String),
    -- What a model call of the agent's own used, so that totals need not parse data.
    agent_calls       Int64 CODEC(T64, LZ4),
    unpriced          Int64,
    nano_usd          Int64 CODEC(T64, LZ4),
    prompt_tokens     Int64 CODEC(T64, LZ4),
    completion_tokens Int64 CODEC(T64, LZ4),
    reasoning_tokens  Int64 CODEC(T64, LZ4),
    -- Of the event as it was appended. A seal shows that some event was altered; this shows which.
    checksum          Int64 CODEC(T64, LZ4),
    blobs             String,
    spilled           String,
    data              String CODEC(ZSTD(1)),
    -- Model and tool calls are most of the rows and bytes. They lie apart, so that reading other
    -- kinds never touches them.
    bulky             UInt8 MATERIALIZED kind IN ('model_call', 'tool_call'),
    INDEX by_experiment experiment TYPE set(0) GRANULARITY 1
)
PARTITION BY bulky
-- With bulky in the key, FINAL knows that it need not merge one partition with the other.
ORDER BY (run, attempt, producer, n, scope, bulky)
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1,
    min_rows_to_fsync_after_merge = 1, index_granularity_bytes = 4194304;

CREATE TABLE IF NOT EXISTS log_blobs (
    hash String,
    zstd String CODEC(NONE)
)
ORDER BY hash
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1,
    min_rows_to_fsync_after_merge = 1, index_granularity = 16, index_granularity_bytes = 1048576;
