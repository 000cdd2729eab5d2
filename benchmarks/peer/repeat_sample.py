"""Writes an Inspect AI log that holds the one sample of another log many times.

Usage: repeat_sample.py FOLDER_OF_ONE_LOG OUTPUT COPIES EVENTS
"""

import sys
from pathlib import Path

from inspect_ai.log import read_eval_log, write_eval_log


def main(folder: str, output: str, copies: str, events: str) -> None:
    (source,) = Path(folder).glob("*.eval")
    log = read_eval_log(source)
    assert log.samples, f"the run failed: {log.error}"
    sample, ids = log.samples[0], range(1, int(copies) + 1)
    assert abs(len(sample.events) - int(events)) <= 3, f"a sample has {len(sample.events)} events"
    log.samples = [sample.model_copy(update={"id": n, "uuid": f"copy{n}"}) for n in ids]
    log.eval.dataset.samples, log.eval.dataset.sample_ids = len(ids), list(ids)
    write_eval_log(log, output)


if __name__ == "__main__":
    main(*sys.argv[1:])
