-- docs/log.md describes these views, and ../sqlite has the same ones. Those named log_* are private.
-- +goose NO TRANSACTION
-- +goose Up

-- Case code can put half a surrogate pair into a grade's detail or a trial's stats, and the JSON
-- functions then read nothing of the event. Hence doc.
CREATE VIEW IF NOT EXISTS log_documents AS
SELECT *, bulky,
    if(kind IN ('graded', 'trial'), replaceRegexpAll(data, '\\\\u[dD][89a-fA-F][0-9a-fA-F]{2}', '\\\\ufffd'), data) AS doc
FROM log_events FINAL;

CREATE VIEW IF NOT EXISTS log_seals AS
SELECT run, attempt, data FROM log_events FINAL WHERE bulky = 0 AND kind = 'attempt_sealed';

CREATE VIEW IF NOT EXISTS log_first_grades AS
SELECT run, attempt, producer, n, doc
FROM log_documents
WHERE bulky = 0 AND kind = 'graded' AND (run, attempt) IN (SELECT run, attempt FROM log_seals)
ORDER BY at_micros, producer, n
LIMIT 1 BY run;

-- Each producer whose events count, and the last n that does.
CREATE VIEW IF NOT EXISTS log_counted AS
SELECT run, attempt, tally.1 AS producer, JSONExtractInt(tally.2, 'count') AS last, 1 AS sealed
FROM log_seals ARRAY JOIN JSONExtractKeysAndValuesRaw(data, 'tallies') AS tally
UNION ALL
SELECT run, attempt, CAST(producer AS String), n, 0 FROM log_first_grades;

CREATE VIEW IF NOT EXISTS log_marked AS
SELECT concat(if(e.run = '', e.plan, e.run), '/', toString(e.attempt), '/', e.producer, '/', toString(e.n)) AS id,
    e.experiment AS experiment, e.plan AS plan, e.run AS run, e.attempt AS attempt, e.producer AS producer, e.n AS n,
    e.kind AS kind, fromUnixTimestamp64Micro(e.at_micros, 'UTC') AS at,
    toInt64(e.n BETWEEN 1 AND ifNull(c.last, 0)) AS counted,
    e.product AS product, e.data AS data, e.spilled AS spilled, e.doc AS doc, e.bulky AS bulky
FROM log_documents AS e
LEFT ANY JOIN log_counted AS c ON e.run = c.run AND e.attempt = c.attempt AND e.producer = c.producer;

CREATE VIEW IF NOT EXISTS events AS
SELECT id, experiment, plan, run, attempt, producer, n, kind, at, counted, product, data, spilled FROM log_marked;

CREATE VIEW IF NOT EXISTS contacts AS
SELECT id, experiment, run, attempt, n, at, counted, kind,
    JSONExtractString(doc, 'to') AS person,
    JSONExtractString(doc, 'text') AS text,
    JSONExtractString(doc, if(kind = 'trial', 'feedback', 'reply')) AS reply,
    JSONExtractString(doc, 'outcome') AS outcome,
    if(JSONHas(doc, 'topics'), JSONExtractRaw(doc, 'topics'), '[]') AS topics,
    if(JSONHas(doc, 'facts'), JSONExtractRaw(doc, 'facts'), '[]') AS facts,
    JSONExtractFloat(doc, 'base') AS base,
    JSONExtractFloat(doc, 'charge') AS charge,
    toInt64(JSONExtractBool(doc, 'over_limit')) AS over_limit,
    JSONExtractFloat(doc, 'hours') AS hours,
    JSONExtractString(doc, 'clock') AS clock
FROM log_marked
WHERE bulky = 0 AND kind IN ('message', 'wait', 'trial', 'inbox_read');

CREATE VIEW IF NOT EXISTS incidents AS
SELECT id, experiment, run, attempt, at, counted,
    if(kind = 'graded', 'production', 'engagement') AS phase,
    JSONExtractString(doc, 'service') AS service, text
FROM log_marked
ARRAY JOIN if(kind = 'graded', JSONExtract(doc, 'incidents', 'Array(String)'), [JSONExtractString(doc, 'text')]) AS text
WHERE bulky = 0 AND (kind = 'graded' OR kind = 'incident' AND producer = 'adapter');

CREATE VIEW IF NOT EXISTS tool_calls AS
SELECT id, experiment, run, attempt, n, at, counted,
    JSONExtractString(data, 'id') AS call_id,
    JSONExtractString(data, 'name') AS name,
    JSONExtractString(data, 'arguments') AS arguments,
    JSONExtractString(data, 'output') AS output,
    toInt64(JSONExtractBool(data, 'failed')) AS failed,
    JSONExtractFloat(data, 'seconds') AS seconds
FROM log_marked
WHERE bulky = 1 AND kind = 'tool_call';

CREATE VIEW IF NOT EXISTS model_calls AS
SELECT id, experiment, run, attempt, producer, n, at, counted,
    JSONExtractString(data, 'purpose') AS purpose,
    JSONExtractString(data, 'model') AS model,
    JSONExtractString(data, 'text') AS text,
    JSONExtractString(data, 'reasoning') AS reasoning,
    JSONExtractString(data, 'error') AS error,
    toInt64(JSONExtractBool(data, 'truncated')) AS truncated,
    JSONExtractInt(data, 'prompt_tokens') AS prompt_tokens,
    JSONExtractInt(data, 'cached_tokens') AS cached_tokens,
    JSONExtractInt(data, 'completion_tokens') AS completion_tokens,
    JSONExtractInt(data, 'reasoning_tokens') AS reasoning_tokens,
    JSONExtract(data, 'usd', 'Nullable(Float64)') AS usd,
    JSONExtractFloat(data, 'seconds') AS seconds
FROM log_marked
WHERE bulky = 1 AND kind = 'model_call';

CREATE VIEW IF NOT EXISTS annotations AS
SELECT id, experiment, run, at,
    JSONExtractString(data, 'event') AS event,
    JSONExtractString(data, 'author') AS author,
    JSONExtractString(data, 'label') AS label,
    JSONExtractString(data, 'value') AS value,
    JSONExtractString(data, 'note') AS note
FROM log_marked
WHERE bulky = 0 AND kind = 'annotation';

CREATE VIEW IF NOT EXISTS runs AS
SELECT p.run AS run, p.experiment AS experiment,
    JSONExtractString(p.spec, 'agent', 'label') AS agent,
    JSONExtractString(p.spec, 'agent', 'kind') AS agent_kind,
    JSONExtractString(p.spec, 'agent', 'model') AS model,
    JSONExtractString(p.spec, 'disclose_costs') AS disclose_costs,
    JSONExtractString(p.spec, 'router_model') AS router_model,
    JSONExtractString(p.spec, 'case_model') AS case_model,
    JSONExtractString(p.spec, 'task', 'scenario') AS scenario,
    JSONExtractString(p.spec, 'task', 'variant') AS variant,
    JSONExtractString(p.spec, 'task', 'sector') AS sector,
    JSONExtractString(p.spec, 'level') AS level,
    JSONExtractInt(p.spec, 'repeat') AS repeat,
    JSONExtractInt(p.spec, 'world_seed') AS world_seed,
    multiIf(
        g.kpi IS NOT NULL AND ifNull(h.held, 0) = ifNull(s.sealed_events, -1), 'scored',
        g.kpi IS NULL AND p.gave_up != '', 'void',
        'pending') AS status,
    p.attempts AS attempts,
    JSONExtractString(ifNull(h.delivered, ''), 'ending') AS ending,
    JSONExtract(ifNull(h.delivered, ''), 'turns', 'Nullable(Int64)') AS turns,
    JSONExtract(ifNull(h.delivered, ''), 'seconds', 'Nullable(Float64)') AS seconds,
    JSONExtract(ifNull(h.delivered, ''), 'usd', 'Nullable(Float64)') AS usd,
    g.kpi AS kpi, g.baseline AS baseline, g.reference AS reference,
    toInt64(ifNull(h.harms, 0) + ifNull(g.harms, 0)) AS incidents
FROM (
    SELECT run, anyIf(e.experiment, kind = 'run_planned') AS experiment, anyIf(data, kind = 'run_planned') AS spec,
        max(attempt) AS attempts,
        if(maxIf(attempt, kind = 'run_finished') = attempts,
            JSONExtractString(argMaxIf(data, (attempt, at_micros, n), kind = 'run_finished'), 'gave_up'), '') AS gave_up
    FROM log_events AS e FINAL
    WHERE bulky = 0 AND run != ''
    GROUP BY run
    HAVING spec != ''
) AS p
LEFT JOIN (SELECT run, toNullable(sum(last)) AS sealed_events FROM log_counted WHERE sealed GROUP BY run) AS s ON p.run = s.run
LEFT JOIN (
    SELECT run, toInt64(sum(rows)) AS held, sum(reported) AS harms, max(body) AS delivered
    FROM (
        SELECT run, count() AS rows, countIf(kind = 'incident') AS reported, anyIf(data, kind = 'delivered') AS body
        FROM log_marked WHERE bulky = 0 AND counted AND NOT startsWith(producer, 'grader') GROUP BY run
        UNION ALL
        SELECT run, count(), 0, ''
        FROM log_marked WHERE bulky = 1 AND counted AND NOT startsWith(producer, 'grader') GROUP BY run
    )
    GROUP BY run
) AS h ON p.run = h.run
LEFT JOIN (
    SELECT run, toNullable(JSONExtractFloat(doc, 'kpi')) AS kpi, toNullable(JSONExtractFloat(doc, 'baseline')) AS baseline,
        toNullable(JSONExtractFloat(doc, 'reference')) AS reference, JSONLength(doc, 'incidents') AS harms
    FROM log_first_grades
) AS g ON p.run = g.run;
