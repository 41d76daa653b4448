"""`net/frames.js` describes what the server sends. TypeScript compares the two."""

import json
import subprocess
from datetime import UTC, datetime, timedelta
from importlib import import_module

from pydantic import TypeAdapter

from tests.support.cases import DEAL, WIN
from tests.support.programs import ROOT, require

# Each type of `frames.js`, and the schema that it copies: a feature and a name in its `schemas.py`.
SCHEMAS = {
    "Player": "table.Player",
    "Progress": "table.Progress",
    'StateFrame["game"]': "table.Game",
    "Entry": "table.LeaderboardEntry",
    "Line": "table.Line",
    "Race": "races.Race",
    "Tournament": "tournaments.Tournament",
    "Standing": "tournaments.Standing",
}
PREAMBLE = f"""
import type * as js from "{ROOT}/frontend/static/js/net/frames.js";
type Fits<Sent extends Expected, Expected> = [Sent, Expected];
type Whole<T> = T extends object ? {{ [Key in keyof T]-?: Whole<T[Key]> }} : T;
"""


def typescript(schema, definitions):
    """A JSON Schema as a type."""
    if "$ref" in schema:
        return typescript(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return " | ".join(typescript(option, definitions) for option in schema["anyOf"])
    if "enum" in schema or "const" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if schema["type"] == "array":
        return f"({typescript(schema['items'], definitions)})[]"
    if "properties" in schema:
        fields = (
            f"{name}{'' if name in schema['required'] else '?'}: {typescript(field, definitions)}"
            for name, field in schema["properties"].items()
        )
        return f"{{ {'; '.join(fields)} }}"
    return schema["type"].replace("integer", "number")


def mismatches(folder, pairs):
    """What the compiler says of each pair of types in which the first does not fit the second."""
    lines = (f"type _{at} = Fits<{sent}, {expected}>;" for at, (sent, expected) in enumerate(pairs))
    (source := folder / "frames.ts").write_text(PREAMBLE + "\n".join(lines))
    options = ["--ignoreConfig", "--noEmit", "--strict", "--allowJs", "--lib", "es2023,dom"]
    command = [require("tsc", ROOT / "node_modules/.bin"), *options, source]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert bool(done.returncode) == bool(done.stdout), done.stderr
    return done.stdout


def test_the_types_agree_with_the_schemas(tmp_path):
    pairs = []
    for name, path in SCHEMAS.items():
        feature, schema_name = path.split(".")
        source = getattr(import_module(f"frontend.{feature}.schemas"), schema_name)
        schema = TypeAdapter(source).json_schema()
        sent = typescript(schema, schema.get("$defs"))
        # The second pair finds an optional field that the server does not have.
        pairs += [(sent, f"js.{name}"), (f"Whole<{sent}>", f"Whole<js.{name}>")]
    assert mismatches(tmp_path, pairs) == ""


def test_a_type_that_disagrees_is_found(tmp_path):
    renamed = "{ id: string; username: string; bot: boolean }"
    assert "'name' is missing" in mismatches(tmp_path, [(renamed, "js.Player")])


def test_real_frames_of_every_type_fit(sqlite_site, tmp_path):
    ann, bob = sqlite_site.guest(), sqlite_site.guest()

    def hear(socket, kind):
        socket.until(lambda frame: frame["type"] == kind)

    table = ann.join(game := ann.practise(DEAL))
    bob.join(game)
    table.hint(1)
    table.ask({"type": "outlook"})
    table.ask({"type": "undo", "id": "u", "seq": 2})
    table.play(WIN[:2], first=2)
    analysis = ann.connect("/analysis")
    analysis.send({"type": "analyse", "id": "a", "board": str(DEAL)})
    hear(analysis, "analysis")

    race = f"/races/{ann.post('/races').json()['id']}"
    bob.post(f"{race}/join")
    rooms = [player.connect(f"{race}?changes=1") for player in (ann, bob)]
    hear(rooms[0], "race")
    ann.post(f"{race}/start")
    hear(rooms[0], "changes")
    hear(rooms[1], "dealt")

    closes_at = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    cup = ann.post("/tournaments", name="Cup", format="set", closes_at=closes_at).json()["id"]
    ann.post(f"/tournaments/{cup}/next")
    ann.post("/daily/attempt")
    for path in (f"/tournaments/{cup}", f"/tournaments/{cup}/place", "/daily", "/watch", "/boards"):
        ann.connect(path).receive()
    ann.connect("/inbox").receive()
    table.ask({"type": "sync"})

    frames = [text for socket in sqlite_site.sockets for text in socket.heard]
    heard = " | ".join({json.dumps(json.loads(frame)["type"]) for frame in frames})
    # JSON is also how the type of exactly that value is written.
    pairs = [('js.Frame["type"]', heard), *((frame, "js.Frame") for frame in frames)]
    assert mismatches(tmp_path, pairs) == ""
