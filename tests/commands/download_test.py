#!/usr/bin/env python3
"""Downloads modules from a proxy on loopback, and from a folder. The argument is the command."""
import base64
import hashlib
import http.server
import io
import os
import shutil
import ssl
import subprocess
import sys
import tempfile
import threading
import unittest
import zipfile
from pathlib import Path

COMMAND = os.path.abspath(shutil.which(sys.argv.pop(1)))
DEP = "example.com/Dep"


def checksum(files):
    listing = "".join(f"{hashlib.sha256(text.encode()).hexdigest()}  {name}\n"
                      for name, text in sorted(files.items()))
    return "h1:" + base64.b64encode(hashlib.sha256(listing.encode()).digest()).decode()


class Proxy(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.files.get(self.path)
        self.server.logins.add(self.headers["Authorization"])
        if self.server.redirect:
            self.send_response(302)
            self.send_header("Location", self.server.redirect + self.path)
        else:
            self.send_response(500 if self.path.startswith("/broken") else 200 if body else 404)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write((body or b"")[:40 if self.server.cuts else None])

    def log_message(self, *_):
        pass


class DownloadTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        self.cache, self.app = self.root / "cache", self.root / "app"
        self.app.mkdir()
        self.start_proxy()
        self.write_app(f"go 1.26\nrequire {DEP} v1.0.0\n")

    def start_proxy(self, tls=None):
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
        self.server.files, self.server.requests, self.server.cuts = {}, [], False
        self.server.logins, self.server.redirect = set(), None
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.address = f"{'https' if tls else 'http'}://127.0.0.1:{self.server.server_port}"

    def start_secure_proxy(self):
        """Returns the setting with which the command trusts it."""
        pem = self.root / "proxy.pem"
        pem.write_text(subprocess.check_output(
            [COMMAND, "run", "make_certificate.go"], cwd=Path(__file__).parent, text=True))
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(pem)
        self.start_proxy(tls)
        return {"SSL_CERT_FILE": str(pem)}

    def write_netrc(self):
        """Gives the proxy the login me:secret, among entries that are not for it."""
        machine = self.address.partition("//")[2]
        (self.root / "netrc").write_bytes(
            f"machine {machine[:-1]} login other password other\r\n"
            f"macdef init\r\nmachine {machine} login macro password macro\r\n\r\n"
            f"machine {machine}\r\n  login me\r\n  password secret\r\n"
            f"machine {machine} login later password later\r\n"
            "default login any password any".encode())

    def write_app(self, go_mod):
        (self.app / "go.mod").write_text("module example.com/app\n" + go_mod)
        (self.app / "main.go").write_text(
            f'package main\nimport dep "{DEP}"\nfunc main() {{ println(dep.Name) }}\n')

    def publish(self, path=DEP, version="v1.0.0", requires="", more=None, sums=True):
        go_mod = f"module {path}\n{requires}"
        files = {"go.mod": go_mod, "a.go": f'package dep\nconst Name = "{version}"\n'}
        files = {f"{path}@{version}/{name}": text for name, text in (files | (more or {})).items()}
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
            for name, text in files.items():
                zipped.writestr(name, text)
        stem = f"/{path.replace('D', '!d')}/@v/{version}"
        self.server.files |= {f"{stem}.zip": archive.getvalue(), f"{stem}.mod": go_mod.encode()}
        if sums:
            with open(self.app / "go.sum", "a") as go_sum:
                print(path, version, checksum(files), file=go_sum)
                print(path, f"{version}/go.mod", checksum({"go.mod": go_mod}), file=go_sum)

    def run_command(self, words, code=0, **settings):
        environment = {**os.environ, "GOMODCACHE": str(self.cache), "GOPROXY": self.address,
                       "GOENV": "off", "GOFLAGS": "", "GONOPROXY": "", "GOPRIVATE": "",
                       "GOWORK": "off", "GOSUMDB": "off", "GOAUTH": "",
                       "NETRC": str(self.root / "netrc"), **settings}
        run = subprocess.run([COMMAND, *words.split()], cwd=self.app, env=environment, text=True,
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120)
        self.assertEqual(run.returncode, code, run.stdout)
        return run.stdout

    def assert_refused(self, reason, **settings):
        self.assertIn(reason, self.run_command("run .", 1, **settings))
        self.assertEqual([path for path in self.cache.rglob("*")
                          if path.is_file() and path.suffix != ".lock"], [])

    def test_run_downloads_what_is_missing_once(self):
        self.publish()
        self.assertRegex(self.run_command("run ."), f"downloading {DEP} v1.0.0\nv1.0.0\n")
        self.assertEqual(self.run_command("run .", GOPROXY="off"), "v1.0.0\n")
        self.assertEqual((self.cache / "example.com/!dep@v1.0.0").stat().st_mode & 0o222, 0)

    def test_mod_download_takes_from_a_folder(self):
        self.publish()
        for name, body in self.server.files.items():
            (self.root / f"proxy{name}").parent.mkdir(parents=True, exist_ok=True)
            (self.root / f"proxy{name}").write_bytes(body)
        self.run_command("mod download", GOPROXY=f"file://{self.root}/proxy")
        self.assertEqual(self.run_command("run .", GOPROXY="off"), "v1.0.0\n")

    def test_the_highest_version_in_an_old_modules_graph_is_chosen(self):
        self.write_app("go 1.16\nrequire example.com/a v1.0.0\nrequire example.com/b v1.0.0\n")
        self.publish("example.com/a", requires=f"require {DEP} v1.10.0\n")
        self.publish("example.com/b", requires=f"require {DEP} v1.9.0\n")
        for version in ("v1.9.0", "v1.10.0", "v1.11.0"):
            self.publish(version=version)
        self.assertRegex(self.run_command("run ."), "\nv1.10.0\n$")

    def test_another_module_may_replace_one(self):
        self.write_app(f"go 1.26\nrequire {DEP} v1.0.0\nreplace {DEP} => example.com/fork v1.5.0\n")
        self.publish("example.com/fork", "v1.5.0")
        self.assertRegex(self.run_command("run ."), "\nv1.5.0\n$")

    def test_a_download_that_differs_from_go_sum_is_refused(self):
        self.publish()
        self.publish(more={"added.go": "package dep"}, sums=False)
        self.assert_refused("checksum mismatch")

    def test_a_go_mod_that_differs_from_go_sum_is_refused(self):
        self.write_app(f"go 1.16\nrequire {DEP} v1.0.0\n")
        self.publish()
        self.publish(requires="go 1.20\n", sums=False)
        self.assert_refused("checksum mismatch")

    def test_the_cache_is_held_to_this_modules_go_sum(self):
        self.publish()
        self.run_command("mod download")
        (self.app / "go.sum").unlink()
        self.publish(more={"added.go": "package dep"})
        self.assertIn("checksum mismatch", self.run_command("run .", 1, GOPROXY="off"))

    def test_nothing_is_asked_for_without_a_sum(self):
        self.publish(sums=False)
        self.assert_refused("missing go.sum entry")
        self.assertEqual(self.server.requests, [])

    def test_a_path_that_leaves_its_folder_is_refused_whatever_the_sum(self):
        self.publish(more={"../../../escaped.go": "package dep"})
        self.assert_refused("not a path inside the module")
        self.assertEqual(list(self.root.rglob("escaped.go")), [])

    def test_a_cut_download_leaves_nothing(self):
        self.publish()
        self.server.cuts = True
        self.assert_refused("unexpected EOF")

    def test_a_comma_goes_on_only_after_not_found_and_a_bar_after_anything(self):
        self.publish()
        self.assert_refused("500", GOPROXY=f"{self.address}/broken,{self.address}")
        self.assert_refused("version control", GOPROXY=f"{self.address}/empty,direct")
        self.run_command(
            "run .", GOPROXY=f"{self.address}/empty,{self.address}/broken|{self.address}")

    def test_a_private_module_is_not_named_to_the_proxy(self):
        self.publish()
        self.assert_refused("GOPRIVATE", GOPRIVATE="other.org,*.com")
        self.assertEqual(self.server.requests, [])

    def test_netrc_gives_the_password_of_a_secure_proxy(self):
        trust = self.start_secure_proxy()
        self.write_netrc()
        self.assertNotIn("secret", self.run_command("run .", 1, **trust))
        self.publish()
        self.assertIn("v1.0.0\n", self.run_command("run .", **trust))
        self.assertEqual(self.server.logins, {"Basic " + base64.b64encode(b"me:secret").decode()})

    def test_goauth_can_turn_netrc_off(self):
        trust = self.start_secure_proxy()
        self.write_netrc()
        self.publish()
        self.run_command("run .", GOAUTH="off", **trust)
        self.assertEqual(self.server.logins, {None})

    def test_a_password_from_netrc_is_never_sent_in_the_clear(self):
        plain, plain_address = self.server, self.address
        self.write_netrc()
        self.publish()
        self.run_command("run .", GOMODCACHE=str(self.root / "other"), GOFLAGS="-modcacherw")
        trust = self.start_secure_proxy()
        self.write_netrc()
        self.server.redirect = plain_address
        self.assert_refused("insecure", **trust)
        self.assertEqual(plain.logins, {None})

    def test_a_password_is_not_printed(self):
        self.publish()
        address = self.address.replace("//", "//name:secret@") + "/empty"
        self.assertNotIn("secret", self.run_command("run .", 1, GOPROXY=address))


if __name__ == "__main__":
    unittest.main()
