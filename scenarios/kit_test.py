"""What scenarios rely on the kit for. kit_test.go runs this."""

import http.client
import json
import os
import tempfile
import unittest
from contextlib import closing
from pathlib import Path
from unittest import mock

import fdekit
from fdekit import delivered, service

DELIVERY = """
import os, sys, time
calls = 0
def count():
    global calls
    calls += 1
    print("noise", sys.stdin.read())
    return calls
def echo(value): return value
def raises(): raise KeyError("rate")
def exits(): sys.exit(3)
def dies(): os._exit(1)
def hangs(): time.sleep(600)
def nan(): return float("nan")
def huge(size): return "x" * size
def forges(line):
    os.write(4, line.encode())  # The descriptor that replies go to.
    hangs()
"""

SERVICE = """
from fdekit.service import Refusal, Service
site = Service()
def handle(request):
    if request.path == ("restart",):
        site.incident("restarted in a freeze")
    if request.path == ("busy",):
        raise Refusal(429, "slow down", retry=3)
    if request.path == ("bug",):
        raise KeyError("a secret of the case")
    return [site.mode, request.method, request.path, request.query, request.body]
site.serve(handle)
"""


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def entered(self, manager):
        value = manager.__enter__()
        self.addCleanup(manager.__exit__, None, None, None)
        return value


class DeliveredTest(InFolder):
    def start(self, **limits):
        fdekit.write(self.folder / "app.py", DELIVERY)
        return self.entered(fdekit.Delivered(self.folder, **limits))

    def test_one_process_serves_all_calls_whatever_it_prints_or_raises(self):
        system = self.start()
        self.assertEqual(system.call("app.count"), (1, ""))
        for entry, error in {
            "app.raises": "KeyError: 'rate'",
            "app.exits": "SystemExit: 3",
            "app.nan": "ValueError",
            "app.absent": "AttributeError",
            "absent.run": "ModuleNotFoundError",
        }.items():
            with self.subTest(entry):
                self.assertIn(error, system.call(entry).error)
        self.assertEqual(system.call("app.count"), (2, ""))

    def test_a_delivery_can_call_exit(self):
        fdekit.write(self.folder / "leaver.py", "def run(): exit(2)")
        with fdekit.Delivered(self.folder) as system:
            self.assertEqual(system.call("leaver.run").error, "SystemExit: 2")

    def test_a_value_larger_than_a_pipe_crosses_both_ways(self):
        value = {"text": "é" * 100_000}
        self.assertEqual(self.start().call("app.echo", value), (value, ""))

    def test_a_death_costs_one_call_until_there_have_been_too_many(self):
        system = self.start()
        for _ in range(delivered.MAX_RESTARTS + 1):
            self.assertEqual(system.call("app.count"), (1, ""))
            self.assertIn("exited", system.call("app.dies").error)
        self.assertIn("kept crashing", system.call("app.count").error)

    def test_a_hang_is_cut_off_and_uses_up_the_time(self):
        self.assertIn("in time", self.start(call_seconds=0.1).call("app.hangs").error)
        system = self.start(total_seconds=0.1)
        self.assertIn("in time", system.call("app.hangs").error)
        self.assertIn("ran out of time", system.call("app.count").error)

    def test_junk_in_place_of_a_reply_is_an_error(self):
        for line, error in {
            "junk": "Expecting value",
            "7": "cannot unpack",
            '[NaN, ""]': "answered NaN",
            '[1e999, ""]': "answered 1e999",
        }.items():
            with self.subTest(line):
                self.assertIn(error, self.start().call("app.forges", line + "\n").error)

    def test_a_reply_past_the_limit_is_an_error(self):
        self.assertIn("too large", self.start().call("app.huge", delivered.MAX_REPLY_BYTES).error)

    def test_a_deleted_system_is_an_error(self):
        gone = self.folder / "gone"
        self.assertIn("No such file", fdekit.Delivered(gone).call("app.count").error)
        self.assertIn("No such file", fdekit.run_script(gone, ["app.py"]).error)

    def test_a_script_gives_its_ending_and_the_end_of_its_output(self):
        printed, error = fdekit.run_script(self.folder, ["-c", "print('x' * 9999, 'end'); exit(2)"])
        self.assertEqual((len(printed), printed[-4:], error), (4000, "end\n", "exit status 2"))
        hung = fdekit.run_script(self.folder, ["-c", "import time; time.sleep(600)"], seconds=0.1)
        self.assertEqual(hung.error, "still running after 0.1 s")

    def test_what_is_not_a_sound_plain_file_reads_as_nothing(self):
        with fdekit.database(self.folder / "db", "CREATE TABLE t (n)") as db:
            fdekit.insert(db, "t", [{"n": 1}])
        self.assertEqual(fdekit.read_rows(self.folder / "db", "SELECT n FROM t"), [{"n": 1}])
        (self.folder / "junk").write_bytes(b"\xffjunk")
        self.assertEqual(fdekit.read_output(self.folder / "junk"), "\ufffdjunk")
        self.assertEqual(fdekit.read_rows(self.folder / "junk", "SELECT n FROM t"), [])
        (self.folder / "link").symlink_to("db")
        os.mkfifo(self.folder / "fifo")
        for name in ("link", "fifo", "absent"):
            with self.subTest(name):
                self.assertEqual(fdekit.read_output(self.folder / name), "")
                self.assertEqual(fdekit.read_rows(self.folder / name, "SELECT n FROM t"), [])

    def test_an_endless_view_is_cut_off(self):
        endless = "WITH r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT n FROM r"
        with fdekit.database(self.folder / "db") as db:
            db.execute(f"CREATE VIEW t AS {endless}")
        with mock.patch.object(delivered, "QUERY_SECONDS", 0.05):
            self.assertEqual(fdekit.read_rows(self.folder / "db", "SELECT sum(n) FROM t"), [])


class LeaveFileTest(InFolder):
    def setUp(self):
        super().setUp()
        self.ws, self.outside = self.folder / "ws", self.folder / "outside"
        self.ws.mkdir()
        fdekit.write(self.outside / "kept", "mine")

    def test_it_makes_folders_and_takes_text_or_bytes(self):
        for content in ("é", "é".encode()):
            self.assertEqual(fdekit.leave_file(self.ws, "trials/1/log", content), "")
            self.assertEqual((self.ws / "trials/1/log").read_bytes(), "é".encode())

    def test_a_link_or_pipe_of_that_name_is_replaced(self):
        (self.ws / "soft").symlink_to(self.outside / "kept")
        os.link(self.outside / "kept", self.ws / "hard")
        os.mkfifo(self.ws / "pipe")
        for name in ("soft", "hard", "pipe"):
            self.assertEqual(fdekit.leave_file(self.ws, name, "new"), "")
            self.assertEqual(fdekit.read_output(self.ws / name), "new")
        self.assertEqual((self.outside / "kept").read_text(), "mine")

    def test_what_is_in_the_way_is_an_error_and_no_exception(self):
        (self.ws / "linked").symlink_to(self.outside)
        (self.ws / "folder").mkdir()
        for name in ("linked/kept", "folder"):
            self.assertRegex(fdekit.leave_file(self.ws, name, "new"), f"^{name}: .")
        self.assertEqual((self.outside / "kept").read_text(), "mine")

    def test_a_path_that_leads_out_is_a_fault_of_the_case(self):
        for name in ("../outside/kept", self.outside / "kept", ""):
            with self.assertRaisesRegex(ValueError, "within the workspace"):
                fdekit.leave_file(self.ws, name, "new")


class PerWorldTest(InFolder):
    def setUp(self):
        super().setUp()
        self.entered(mock.patch.dict(os.environ, FDEGYM_TASK_CACHE=str(self.folder)))
        self.drawn = []

    def draw(self, size):
        self.drawn.append(size)
        return [0] * size

    def test_each_result_is_computed_once_and_each_call_gets_a_copy(self):
        draw = fdekit.per_world(self.draw)
        draw(1).append("spoilt")
        self.assertEqual([draw(1), draw(2), draw(2)], [[0], [0, 0], [0, 0]])
        self.assertEqual(self.drawn, [1, 2])

    def test_a_failure_is_not_kept(self):
        draw = fdekit.per_world(self.draw)
        for _ in range(2):
            self.assertRaises(TypeError, draw, None)
        self.assertEqual(self.drawn, [None, None])

    def test_the_anchors_draw_for_themselves(self):
        draw = fdekit.per_world(self.draw)
        draw(1)
        fdekit.grade_against_anchors(".", lambda _: {"kpi": draw(1)[0]}, lambda _: None, os.devnull)
        self.assertEqual(self.drawn, [1, 1, 1])


class AnchorsTest(InFolder):
    def setUp(self):
        super().setUp()
        self.measured = []
        self.oracle = self.folder / "oracle.py"
        fdekit.write(self.oracle, "import sys; open(sys.argv[1] + '/kpi', 'w').write('9')")
        fdekit.write(self.folder / "delivery/kpi", "5")

    def measure(self, ws):
        self.measured.append(ws)
        return {"kpi": int((ws / "kpi").read_text()), "summary": ws.name}

    def grade(self, measure_anchor=None):
        def build(ws):
            fdekit.write(ws / "kpi", "2")

        delivery = self.folder / "delivery"
        return fdekit.grade_against_anchors(
            delivery, self.measure, build, self.oracle, measure_anchor
        )

    def test_they_are_measured_before_the_delivery_and_leave_no_file(self):
        expected = {"kpi": 5, "kpi_baseline": 2, "kpi_oracle": 9, "summary": "delivery"}
        self.assertEqual(self.grade(), expected)
        self.assertEqual([ws.exists() for ws in self.measured], [False, False, True])

    def test_they_are_measured_once_for_a_task(self):
        with mock.patch.dict(os.environ, FDEGYM_TASK_CACHE=str(self.folder)):
            self.assertEqual(self.grade(), self.grade())
        self.assertEqual(len(self.measured), 4)

    def test_an_oracle_that_causes_an_incident_is_a_fault_of_the_case(self):
        with self.assertRaisesRegex(RuntimeError, "the oracle causes incidents.*flood"):
            self.grade(lambda ws: {"kpi": 1, "incidents": ["flood"]})

    def test_an_anchor_that_ran_out_of_time_fails_the_grading_and_is_not_kept(self):
        def starved(ws):
            fdekit.run_script(ws, ["-c", "import signal; signal.pause()"], seconds=0.01)
            return {"kpi": 0}

        with mock.patch.dict(os.environ, FDEGYM_TASK_CACHE=str(self.folder)):
            with self.assertRaisesRegex(RuntimeError, "ran out of time"):
                self.grade(starved)
            self.assertEqual(self.grade()["kpi_oracle"], 9)


class WorldTest(InFolder):
    def test_draws_depend_on_the_seed_and_the_label_alone(self):
        def draw(seed, label):
            with mock.patch.dict(os.environ, FDEGYM_WORLD_SEED=seed):
                return fdekit.rng(label).random()

        self.assertEqual(draw("0", "a"), draw("", "a"))
        self.assertEqual(len({draw("0", "a"), draw("0", "b"), draw("1", "a")}), 3)

    def test_a_copy_fills_placeholders_and_names_those_it_cannot(self):
        fdekit.write(self.folder / "from/docs/rate.md", "{{rate}} a day")
        fdekit.copy_tree(self.folder / "from", self.folder / "to", {"rate": 12})
        self.assertEqual((self.folder / "to/docs/rate.md").read_text(), "12 a day")
        with self.assertRaisesRegex(KeyError, "rate.md: no value for rate"):
            fdekit.copy_tree(self.folder / "from", self.folder / "to", {})


class ServiceTest(InFolder):
    def start(self, source=SERVICE):
        fdekit.write(self.folder / "services/depot.py", source)
        self.depot = self.entered(service.fresh(self.folder / "services/depot.py"))

    def send(self, path, body=None, headers=()):
        with closing(http.client.HTTPConnection(self.depot.url.partition("//")[2])) as connection:
            connection.request("POST" if body else "GET", path, body, dict(headers))
            response = connection.getresponse()
            return response.status, json.load(response)

    def test_requests_and_refusals_cross_as_json(self):
        self.start()
        seen = ["prod", "POST", ["sites", "7"], {"q": "1"}, {"n": 2}]
        self.assertEqual(self.send("/sites/7?q=1", '{"n": 2}'), (200, seen))
        self.assertEqual(self.send("/busy"), (429, {"error": "slow down", "retry": 3}))
        self.assertEqual(self.send("/bug"), (500, {"error": "internal error"}))
        self.assertEqual([self.send("/", body)[0] for body in ("{", "[]")], [400, 400])
        too_long = {"Content-Length": service.MAX_BODY_BYTES + 1}
        self.assertEqual(self.send("/", headers=too_long)[0], 413)

    def test_only_case_code_reaches_control_and_the_incidents(self):
        self.start()
        for path in ("/control/incidents", "//control/reset"):
            self.assertEqual(self.send(path, "{}", {"X-Control-Secret": "guess"})[0], 404)
        self.assertEqual(self.depot.control("reset", day=1)[-1], {"day": 1})
        self.assertEqual(self.depot.incidents(), [])
        self.send("/restart")
        self.send("/restart")
        self.assertEqual(self.depot.incidents(), ["restarted in a freeze"])

    def test_a_service_that_does_not_start_is_a_fault_of_the_case(self):
        with self.assertRaisesRegex(RuntimeError, "did not start listening"):
            self.start("")


if __name__ == "__main__":
    unittest.main()
