"""Asks walecki queries about one table, `t`, in a scratch project."""

import csv
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path


class Refused(Exception):
    """walecki gave an error, and no answer."""


class Project:
    def __init__(self, program: str, folder: str) -> None:
        self.program, self.folder = Path(program).resolve(), folder
        self.data = Path(folder, "content", "data")
        self.data.mkdir(parents=True)
        self.table = self.data / "t.csv"

    def write(self, rows: Iterable[Sequence[object]]) -> None:
        with self.table.open("w", newline="") as file:
            csv.writer(file).writerows(rows)

    def ask(self, query: str) -> list[list[str]]:
        """The rows of the answer. Any exit but success or a refusal is a crash."""
        (self.data / "q.sql").write_text(query)
        command = [str(self.program), "show", "data.q", "--format", "csv"]
        run = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        if run.returncode in (1, 2):
            raise Refused(run.stderr)
        run.check_returncode()
        return list(csv.reader(run.stdout.splitlines()))[1:]
