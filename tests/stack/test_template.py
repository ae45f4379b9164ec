import json
import re

import pytest

from tests.support.calls import post
from tests.support.template import TEMPLATE, Stack
from workings import catalog
from workings.core import limits
from workings.core.calculator import Calculator
from workings.surfaces.http.admission import digest
from workings.surfaces.telemetry import logger
from workings_functions.local.functions import MODULES, ROUTES, route_for

HASH = digest("a key")
EVERYTHING = Stack(YnabSecretName="my/ynab", YnabKeyHashes=HASH, EnableBulk="true", CorsOrigins="https://a.example")
FUNCTIONS = EVERYTHING.ids("::Function")


def http_routes(stack):
    return {
        (event["Properties"].get("Method", "ANY"), event["Properties"].get("Path", "$default")): name
        for name in stack.ids("::Function")
        for event in stack[name]["Events"].values()
        if event["Type"] == "HttpApi"
    }


def test_the_local_server_has_the_templates_routes_and_handlers():
    stack = Stack()
    assert http_routes(stack) == {("ANY", route): function for route, function in ROUTES.items()}
    assert {name: stack[name]["Handler"] for name in stack.ids("::Function")} == {
        name: f"workings_functions.{module}.handler" for name, module in MODULES.items()
    }


@pytest.mark.parametrize("calculator", catalog.everything(), ids=lambda calculator: calculator.name)
def test_the_template_routes_every_calculator_to_a_function_that_answers_it(calculator):
    for path in (calculator.path, f"{calculator.path}/batch"):
        assert http_routes(Stack())["ANY", route_for(path)] == f"{calculator.family.title()}Function"
    assert post(calculator.path, calculator.example).status == 200


def test_no_route_is_left_over_from_a_family_that_is_gone():
    families = {path.split("/")[2] for _, path in http_routes(Stack()) if path.startswith("/v1/")}
    assert families == set(catalog.FAMILIES)


def test_only_the_functions_that_reach_ynab_can_read_its_secret():
    arn = "arn:aws:secretsmanager:us-east-1:123456789012:secret:my/ynab-??????"
    for name in FUNCTIONS:
        reaches_ynab = name in ("SavingsFunction", "McpFunction")
        granted = {grant for grant in EVERYTHING.permissions(name) if grant[0].startswith("secretsmanager")}
        assert granted == ({("secretsmanager:GetSecretValue", arn)} if reaches_ynab else set())
        variables = EVERYTHING.function(name)["Environment"]
        assert variables.get("WORKINGS_YNAB_SECRET_NAME") == ("my/ynab" if reaches_ynab else None)
        assert "YNAB_ACCESS_TOKEN" not in variables


def test_by_default_a_function_may_only_write_its_own_logs():
    stack = Stack()
    logs = {("logs:CreateLogStream", "FunctionLogs.Arn"), ("logs:PutLogEvents", "FunctionLogs.Arn")}
    for name in stack.ids("::Function"):
        assert stack.permissions(name) == logs
        assert stack.function(name)["LoggingConfig"] == {"LogGroup": "FunctionLogs"}


def test_a_ynab_secret_without_ynab_keys_is_refused():
    assert Stack(YnabSecretName="ynab").broken_rules() == ["YnabSecretNeedsYnabKeys"]
    assert Stack(YnabSecretName="ynab", ApiKeyHashes=HASH).broken_rules() == ["YnabSecretNeedsYnabKeys"]
    assert Stack().broken_rules() == EVERYTHING.broken_rules() == []


def test_oauth_is_refused_unless_whole():
    whole = {"OAuthIssuer": "https://id.example", "OAuthAudience": "https://api.example/mcp", "YnabSubjects": "owner"}
    assert Stack(YnabSecretName="ynab", **whole).broken_rules() == []
    for name, value in whole.items():
        assert Stack(**{name: value}).broken_rules() == ["OAuthNeedsIssuerAndAudience"]


def test_the_oauth_parameters_close_the_api(issuer, ynab, monkeypatch):
    stack = Stack(OAuthIssuer=issuer.url, OAuthAudience="ours", YnabSubjects="a,b")
    for name, value in stack.function("SavingsFunction")["Environment"].items():
        monkeypatch.setenv(name, value)
    plan, tokens = {"plan_id": "last-used"}, ["", issuer.token("owner", aud="ours"), issuer.token("b", aud="ours")]
    statuses = [post("/v1/savings/savings-rate", plan, {"authorization": f"Bearer {token}"}).status for token in tokens]
    assert statuses == [401, 403, 200]


def test_the_key_parameters_close_the_api(monkeypatch):
    for name, value in Stack(ApiKeyHashes=HASH).function("EfficiencyFunction")["Environment"].items():
        monkeypatch.setenv(name, value)
    path, inputs = "/v1/efficiency/operating-cycle", {"dso": 1, "dio": 2}
    assert (post(path, inputs).status, post(path, inputs, {"x-api-key": "a key"}).status) == (401, 200)


@pytest.mark.parametrize(
    ("parameter", "good", "bad"),
    [
        ("ApiKeyHashes", ["", HASH, f"{HASH},{HASH}"], ["wk_a-key-pasted-by-mistake", HASH[1:], f"{HASH},"]),
        ("YnabKeyHashes", ["", HASH, f"{HASH},{HASH}"], ["wk_a-key-pasted-by-mistake", " "]),
        ("YnabSecretName", ["", "prod/ynab-token"], ["*", "arn:aws:secretsmanager:us-east-1:1:secret:x"]),
        ("CorsOrigins", ["", "https://a.example,http://localhost:5173"], ["*", "https://a.example/", "a.example"]),
    ],
)
def test_a_mistyped_parameter_stops_the_deployment(parameter, good, bad):
    pattern = TEMPLATE["Parameters"][parameter]["AllowedPattern"]
    assert [value for value in good + bad if re.fullmatch(pattern, value)] == good


def test_cors_is_off_until_origins_are_given_and_mcp_gets_the_same_ones():
    assert "CorsConfiguration" not in Stack()["Api"]
    stack = Stack(CorsOrigins="https://a.example,https://b.example")
    assert stack["Api"]["CorsConfiguration"]["AllowOrigins"] == ["https://a.example", "https://b.example"]
    variables = stack.function("McpFunction")["Environment"]
    assert variables["WORKINGS_ALLOWED_ORIGINS"] == "https://a.example,https://b.example"


@pytest.mark.parametrize("architecture", ["x86_64", "arm64"])
def test_one_parameter_moves_the_functions_and_their_layer_together(architecture):
    stack = Stack(Architecture=architecture, EnableBulk="true")
    [layer] = stack.ids("::LayerVersion")
    assert stack[layer]["CompatibleArchitectures"] == [architecture]
    for function in map(stack.function, FUNCTIONS):
        assert (function["Architectures"], function["Layers"]) == ([architecture], [layer])


def test_tracing_brings_its_permission_with_it():
    stack = Stack(Tracing="Active")
    for name in stack.ids("::Function"):
        assert stack.function(name)["Tracing"] == "Active"
        assert ("xray:PutTraceSegments", "*") in stack.permissions(name)


def test_every_alarm_tells_the_topic_and_none_needs_it():
    told, silent = Stack(AlarmTopicArn="topic", EnableBulk="true"), Stack(EnableBulk="true")
    for name in told.ids("::Alarm"):
        assert (told[name]["AlarmActions"], silent[name].get("AlarmActions")) == (["topic"], None)


def test_the_throttle_alarm_watches_every_function_of_the_api():
    stats = [metric["MetricStat"] for metric in Stack()["FunctionThrottleAlarm"]["Metrics"] if "MetricStat" in metric]
    assert {stat["Metric"]["Dimensions"][0]["Value"] for stat in stats} == set(MODULES)


def filter_of(name):
    return re.fullmatch(r'\{ \$\.(\w+) = "(\w+)" \}', Stack()[name]["FilterPattern"]).groups()


def test_the_fault_filter_matches_the_line_that_a_bug_leaves_and_no_other(monkeypatch, caplog, capsys):
    post("/v1/efficiency/operating-cycle", {})
    answered = json.loads(capsys.readouterr().out.splitlines()[0])
    monkeypatch.setattr(Calculator, "run", lambda *_: 1 / 0)
    post("/v1/efficiency/operating-cycle", {})
    field, value = filter_of("FaultFilter")
    lines = [answered, *(json.loads(logger.registered_formatter.format(record)) for record in caplog.records)]
    assert [(line["status"], line[field] == value) for line in lines] == [(422, False), (500, True)]


def test_the_access_log_is_json_with_the_field_that_the_throttle_filter_reads():
    line = json.loads(Stack()["Api"]["AccessLogSettings"]["Format"])
    field, value = filter_of("ApiThrottleFilter")
    assert (line[field], value) == ("$context.status", "429")


def test_bulk_costs_nothing_until_it_is_enabled():
    assert [name for name in Stack().ids() if name.startswith("Bulk")] == []


def test_bulk_gives_a_file_the_time_and_disk_that_its_limits_allow():
    function, queue = EVERYTHING.function("BulkFunction"), EVERYTHING["BulkQueue"]
    assert limits.BULK_SECONDS < function["Timeout"] <= queue["VisibilityTimeout"] / 6
    assert function["EphemeralStorage"]["Size"] * limits.MEGABYTE > limits.BULK_BYTES + limits.BULK_ANSWER_BYTES
    assert EVERYTHING["BulkDeadLetters"]["MessageRetentionPeriod"] > queue["MessageRetentionPeriod"]


def test_a_batch_gives_up_before_its_function_and_that_before_the_gateway():
    for name in ("BudgetFunction", "EfficiencyFunction"):
        assert limits.BATCH_SECONDS < EVERYTHING.function(name)["Timeout"] < 30


def test_the_bulk_parameters_reach_the_bucket_and_the_event_source():
    stack = Stack(EnableBulk="true", BulkConcurrency=7, BulkExpiryDays=3)
    assert stack["BulkFunction"]["Events"]["Files"]["Properties"]["ScalingConfig"] == {"MaximumConcurrency": 7}
    assert [rule["ExpirationInDays"] for rule in stack["BulkBucket"]["LifecycleConfiguration"]["Rules"]] == [3]
