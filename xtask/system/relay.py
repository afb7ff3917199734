"""A go-between in front of the real server, which adds TLS and spoils chosen inserts."""

import http.client
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


class Relay(ThreadingHTTPServer):
    """`fault` gets each slice's statement, and may say cut, unanswered, lost or twice."""

    def __init__(self, database, fault=lambda statement: None, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.target, self.fault = database.server.port, fault
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        scheme = "https" if certificate else "http"
        self.url = f"{scheme}://127.0.0.1:{self.server_port}/{database.name}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        statement = parse_qs(urlsplit(self.path).query).get("query", [""])[0]
        fault = self.server.fault(statement) if statement.endswith("Parquet") else None
        if fault == "cut":
            self.send(body[: len(body) // 2]).close()
            return
        if fault == "lost":
            self.answer(200, None, b"")
            return
        if fault == "twice":
            self.send(body).getresponse().read()
        try:
            response = self.send(body).getresponse()
            answer = response.read()
        except (OSError, http.client.HTTPException):
            return
        if fault != "unanswered":
            self.answer(response.status, response.getheader("X-ClickHouse-Exception-Code"), answer)

    def send(self, body):
        connection = http.client.HTTPConnection("127.0.0.1", self.server.target)
        connection.request("POST", self.path, body, dict(self.headers))
        return connection

    def answer(self, status, code, body):
        self.send_response(status)
        if code:
            self.send_header("X-ClickHouse-Exception-Code", code)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
