"""An Inspect AI task whose model runs shell commands until it stops."""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import bash


@task
def commands(runs: int) -> Task:
    return Task(
        dataset=[Sample(input="Do the work.", target="Done") for _ in range(runs)],
        solver=[use_tools(bash()), generate()],
        scorer=includes(),
        sandbox="local",
    )
