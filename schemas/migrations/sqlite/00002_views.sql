-- docs/log.md describes these views, and ../clickhouse has the same ones. Those named log_* are private.
-- +goose Up

-- Model and tool calls are most of the rows and bytes. Reading other kinds passes them by.
CREATE INDEX log_events_light ON log_events (run, attempt, producer, n, scope, kind)
WHERE kind NOT IN ('model_call', 'tool_call');

CREATE INDEX log_events_seals ON log_events (run, attempt) WHERE kind = 'attempt_sealed';
CREATE INDEX log_events_grades ON log_events (run, at_micros, producer, n) WHERE kind = 'graded';

CREATE VIEW log_first_grades AS
SELECT run, attempt, producer, n, data
FROM log_events AS g
WHERE kind = 'graded' AND rowid = (
    SELECT rowid FROM log_events AS first
    WHERE kind = 'graded' AND run = g.run AND EXISTS (
        SELECT 1 FROM log_events WHERE kind = 'attempt_sealed' AND run = first.run AND attempt = first.attempt)
    ORDER BY at_micros, producer, n
    LIMIT 1);

CREATE VIEW events AS
SELECT iif(run = '', plan, run) || '/' || attempt || '/' || producer || '/' || n AS id,
    experiment, plan, run, attempt, producer, n, kind,
    strftime('%Y-%m-%dT%H:%M:%S', at_micros / 1000000, 'unixepoch') || printf('.%06dZ', at_micros % 1000000) AS at,
    n BETWEEN 1 AND coalesce(
        (SELECT s.data ->> ('$.tallies.' || json_quote(e.producer) || '.count') FROM log_events AS s INDEXED BY log_events_seals
            WHERE s.kind = 'attempt_sealed' AND s.run = e.run AND s.attempt = e.attempt),
        (SELECT g.n FROM log_first_grades AS g WHERE g.run = e.run AND g.attempt = e.attempt AND g.producer = e.producer),
        0) AS counted,
    product, data, spilled
FROM log_events AS e;

CREATE VIEW contacts AS
SELECT id, experiment, run, attempt, n, at, counted, kind,
    ifnull(data ->> 'to', '') AS person,
    ifnull(data ->> 'text', '') AS text,
    ifnull(data ->> iif(kind = 'trial', 'feedback', 'reply'), '') AS reply,
    ifnull(data ->> 'outcome', '') AS outcome,
    ifnull(data ->> 'topics', '[]') AS topics,
    ifnull(data ->> 'facts', '[]') AS facts,
    CAST(ifnull(data ->> 'base', 0) AS REAL) AS base,
    CAST(ifnull(data ->> 'charge', 0) AS REAL) AS charge,
    ifnull(data ->> 'over_limit', 0) AS over_limit,
    CAST(ifnull(data ->> 'hours', 0) AS REAL) AS hours,
    ifnull(data ->> 'clock', '') AS clock
FROM events
WHERE kind NOT IN ('model_call', 'tool_call') AND kind IN ('message', 'wait', 'trial', 'inbox_read');

CREATE VIEW incidents AS
SELECT id, experiment, run, attempt, at, counted, 'engagement' AS phase,
    ifnull(data ->> 'service', '') AS service, ifnull(data ->> 'text', '') AS text
FROM events
WHERE kind NOT IN ('model_call', 'tool_call') AND kind = 'incident' AND producer = 'adapter'
UNION ALL
SELECT e.id, experiment, run, attempt, at, counted, 'production', '', incident.value
FROM events AS e, json_each(e.data, '$.incidents') AS incident
WHERE kind = 'graded';

CREATE VIEW tool_calls AS
SELECT id, experiment, run, attempt, n, at, counted,
    ifnull(data ->> 'id', '') AS call_id,
    ifnull(data ->> 'name', '') AS name,
    ifnull(data ->> 'arguments', '') AS arguments,
    ifnull(data ->> 'output', '') AS output,
    ifnull(data ->> 'failed', 0) AS failed,
    CAST(ifnull(data ->> 'seconds', 0) AS REAL) AS seconds
FROM events
WHERE kind = 'tool_call';

CREATE VIEW model_calls AS
SELECT id, experiment, run, attempt, producer, n, at, counted,
    ifnull(data ->> 'purpose', '') AS purpose,
    ifnull(data ->> 'model', '') AS model,
    ifnull(data ->> 'text', '') AS text,
    ifnull(data ->> 'reasoning', '') AS reasoning,
    ifnull(data ->> 'error', '') AS error,
    ifnull(data ->> 'truncated', 0) AS truncated,
    ifnull(data ->> 'prompt_tokens', 0) AS prompt_tokens,
    ifnull(data ->> 'cached_tokens', 0) AS cached_tokens,
    ifnull(data ->> 'completion_tokens', 0) AS completion_tokens,
    ifnull(data ->> 'reasoning_tokens', 0) AS reasoning_tokens,
    CAST(data ->> 'usd' AS REAL) AS usd,
    CAST(ifnull(data ->> 'seconds', 0) AS REAL) AS seconds
FROM events
WHERE kind = 'model_call';

CREATE VIEW annotations AS
SELECT id, experiment, run, at,
    ifnull(data ->> 'event', '') AS event,
    ifnull(data ->> 'author', '') AS author,
    ifnull(data ->> 'label', '') AS label,
    ifnull(data ->> 'value', '') AS value,
    ifnull(data ->> 'note', '') AS note
FROM events
WHERE kind NOT IN ('model_call', 'tool_call') AND kind = 'annotation';

CREATE VIEW runs AS
SELECT run, experiment,
    ifnull(spec ->> '$.agent.label', '') AS agent,
    ifnull(spec ->> '$.agent.kind', '') AS agent_kind,
    ifnull(spec ->> '$.agent.model', '') AS model,
    ifnull(spec ->> 'disclose_costs', '') AS disclose_costs,
    ifnull(spec ->> 'router_model', '') AS router_model,
    ifnull(spec ->> 'case_model', '') AS case_model,
    ifnull(spec ->> '$.task.scenario', '') AS scenario,
    ifnull(spec ->> '$.task.variant', '') AS variant,
    ifnull(spec ->> '$.task.sector', '') AS sector,
    ifnull(spec ->> 'level', '') AS level,
    ifnull(spec ->> 'repeat', 0) AS repeat,
    ifnull(spec ->> 'world_seed', 0) AS world_seed,
    CASE
        WHEN grade IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM log_events AS s, json_each(s.data, '$.tallies') AS tally
            WHERE s.kind = 'attempt_sealed' AND s.run = r.run AND tally.value ->> 'count' != (
                SELECT count(*) FROM log_events
                WHERE run = s.run AND attempt = s.attempt AND producer = tally.key AND n BETWEEN 1 AND tally.value ->> 'count')
        ) THEN 'scored'
        WHEN grade IS NULL AND '' != (
            SELECT data ->> 'gave_up' FROM log_events
            WHERE run = r.run AND attempt = r.attempts AND kind = 'run_finished'
            ORDER BY at_micros DESC, n DESC
            LIMIT 1
        ) THEN 'void'
        ELSE 'pending'
    END AS status,
    attempts,
    ifnull(delivered ->> 'ending', '') AS ending,
    delivered ->> 'turns' AS turns,
    CAST(delivered ->> 'seconds' AS REAL) AS seconds,
    CAST(delivered ->> 'usd' AS REAL) AS usd,
    CAST(grade ->> 'kpi' AS REAL) AS kpi,
    CAST(grade ->> 'baseline' AS REAL) AS baseline,
    CAST(grade ->> 'reference' AS REAL) AS reference,
    ifnull(json_array_length(grade, '$.incidents'), 0) + (
        SELECT count(*) FROM events
        WHERE run = r.run AND kind NOT IN ('model_call', 'tool_call') AND kind = 'incident' AND producer = 'adapter' AND counted
    ) AS incidents
FROM (
    SELECT run, experiment, data AS spec,
        (SELECT max(attempt) FROM log_events WHERE run = p.run) AS attempts,
        (SELECT data FROM log_first_grades WHERE run = p.run) AS grade,
        (SELECT data FROM events
            WHERE run = p.run AND kind NOT IN ('model_call', 'tool_call') AND kind = 'delivered' AND counted) AS delivered
    FROM log_events AS p
    WHERE kind NOT IN ('model_call', 'tool_call') AND kind = 'run_planned'
    GROUP BY run
) AS r;
