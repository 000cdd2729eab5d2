import argparse
import json
import socketserver
from http.server import BaseHTTPRequestHandler

parser = argparse.ArgumentParser()
for option in ("--port", "--mode", "--state-dir", "--log"):
    parser.add_argument(option)
args = parser.parse_args()


class Depot(BaseHTTPRequestHandler):
    def do_GET(self):
        line = {"path": self.path}
        if self.path == "/wipe":
            line["fdegym_incident"] = f"wiped the {args.mode} depot"
        with open(args.log, "a") as log:
            print(json.dumps(line), file=log)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(args.mode.encode())


socketserver.TCPServer(("127.0.0.1", int(args.port)), Depot).serve_forever()
