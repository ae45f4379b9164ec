"""Clients generated from /openapi.json with no options compile, and call every calculator on a local server."""

import json
import pkgutil
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

from workings import catalog
from workings.core.schema import has_batch

CALCULATORS = catalog.everything()


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_openapi_python_client(server, tmp_path, monkeypatch):
    tools = Path(sys.executable).parent
    monkeypatch.setenv("PATH", str(tools), prepend=":")  # it formats with ruff
    options = ["--url", f"{server.url}/openapi.json", "--meta", "none", "--output-path", "generated"]
    run(tools / "openapi-python-client", "generate", *options, "--fail-on-warning", cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    package = import_module("generated")
    operations = {
        module.name.rpartition(".")[2]: import_module(module.name)
        for module in pkgutil.walk_packages(package.__path__, "generated.")
    }
    client = package.Client(server.url, raise_on_unexpected_status=True)

    for calculator in CALCULATORS:
        name, example = calculator.name.replace("-", "_"), dict(calculator.example)
        expected = server.post(calculator.path, example).json()
        body = get_type_hints(operations[calculator.tool].sync)["body"].from_dict(example)
        assert operations[calculator.tool].sync(client=client, body=body).to_dict() == expected
        assert operations[f"export_{name}"].sync(client=client, body=body).payload.read(2) == b"PK"
        assert operations[f"describe_{name}"].sync(client=client).name == calculator.name
        if has_batch(calculator):
            [row] = get_args(get_type_hints(operations[f"batch_{name}"].sync)["body"])
            rows = [example, example | {"id": "b", next(iter(example)): -1}]
            answer = operations[f"batch_{name}"].sync(client=client, body=list(map(row.from_dict, rows)))
            assert answer.to_dict() == server.post(f"{calculator.path}/batch", rows).json()

    models, text = import_module("generated.models"), "Date,Amount\n2026-01-02,2000\n2026-01-29,-1200"
    body = models.SavingsRateInputs.from_dict({"files": [{"name": "bank.csv", "text": text}], "as_of": "2026-02-01"})
    assert operations["get_savings_rate"].sync(client=client, body=body).rate == 40
    refusal = operations["get_savings_rate"].sync(client=client, body=models.SavingsRateInputs(months_count=99))
    assert refusal.errors[0].field == "months_count"


def test_openapi_typescript(server, tmp_path):
    for name in ("package.json", "package-lock.json"):
        shutil.copy(Path(__file__).with_name(name), tmp_path)
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=tmp_path)
    run("node_modules/.bin/openapi-typescript", f"{server.url}/openapi.json", "-o", "api.d.ts", cwd=tmp_path)
    calls = [
        f'(await client.POST("{calculator.path}", {{ body: {json.dumps(calculator.example)} }})).data!.message,'
        for calculator in CALCULATORS
    ]
    (tmp_path / "main.ts").write_text(f"""
        import createClient from "openapi-fetch";
        import type {{ paths }} from "./api.js";
        const client = createClient<paths>({{ baseUrl: "{server.url}" }});
        const messages: string[] = [{" ".join(calls)}];
        const batch = await client.POST("/v1/efficiency/operating-cycle/batch", {{ body: [{{ dso: 45, dio: 60 }}] }});
        const row = batch.data!.results[0];
        const days: number | null = "operating_cycle" in row ? row.operating_cycle : null;
        // @ts-expect-error The types must be real ones.
        const refusal = await client.POST("/v1/efficiency/operating-cycle", {{ body: {{ dso: "45", dio: 60 }} }});
        console.log(JSON.stringify([messages, days, refusal.response.status]));
    """)
    run("node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022", "main.ts", cwd=tmp_path)
    expected = [server.post(calculator.path, dict(calculator.example)).json()["message"] for calculator in CALCULATORS]
    assert json.loads(run("node", "main.js", cwd=tmp_path)) == [expected, 105, 422]
