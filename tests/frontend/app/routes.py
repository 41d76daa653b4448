from tests.support.routes import ANYONE

ROUTES = [
    ("GET", ANYONE, """
        /favicon.ico /robots.txt /translations/<language>.js /manifest.webmanifest
        /service-worker.js /offline /release /running-games"""),
    ("POST", ANYONE, "/language"),
]  # fmt: skip
