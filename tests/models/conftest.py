import dataclasses
import hashlib
import http.server
import threading
import zipfile

import pytest

from voice_game.models import manifest, store

NAME = manifest.default_model(manifest.ModelKind.VOSK).name


@pytest.fixture(autouse=True)
def models(monkeypatch):
    """The folder that models go in, as after `pip install` on a machine with none."""
    monkeypatch.delenv("VOICE_GAME_MODEL")
    monkeypatch.setattr(store, "clone", lambda: None)
    return store.home()


@pytest.fixture(scope="package")
def model_zip(vosk_model, tmp_path_factory):
    """The real model, zipped as its makers zip it."""
    path = tmp_path_factory.mktemp("zip") / f"{NAME}.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for file in sorted(vosk_model.rglob("*")):
            archive.write(file, f"{NAME}/{file.relative_to(vosk_model)}")
    return path


class Mirror(http.server.BaseHTTPRequestHandler):
    """Serves one file. The first part of the path says how well."""

    def do_GET(self):
        manner, body = self.path.split("/")[1], self.server.body
        self.server.asked.append(manner)
        if manner == "missing":
            self.send_error(404)
            return
        self.send_response(200)
        if manner in {"good", "cut", "stalled"}:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if manner == "endless":
            while True:
                self.wfile.write(body)
        self.wfile.write({"good": body, "portal": b"<h1>Sign in</h1>"}.get(manner, body[:1000]))
        if manner == "stalled":
            self.rfile.read()

    def log_message(self, *_):
        pass


class Server(http.server.ThreadingHTTPServer):
    def handle_error(self, *_):
        """The downloader hangs up on some mirrors."""


@pytest.fixture
def mirrors(model_zip, monkeypatch):
    """Makes local mirrors the manifest's only sources, and gives the list of those asked."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Server(("127.0.0.1", 0), Mirror) as server:
        server.body, server.asked = model_zip.read_bytes(), []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        file = manifest.RemoteFile(
            model_zip.name, len(server.body), hashlib.sha256(server.body).hexdigest()
        )
        released = manifest.default_model(manifest.ModelKind.VOSK)

        def use(*manners):
            sources = tuple(f"http://127.0.0.1:{server.server_port}/{each}" for each in manners)
            model = dataclasses.replace(released, files=(file,), sources=sources)
            monkeypatch.setattr(manifest, "known_models", lambda: (model,))
            return server.asked

        yield use
        server.shutdown()
