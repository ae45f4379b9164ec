"""`template.yaml`, with its parameters and conditions worked out as CloudFormation would."""

import re

import yaml

from tests.support.calls import ROOT

_PSEUDO = {
    "AWS::AccountId": "123456789012",
    "AWS::NoValue": None,
    "AWS::Partition": "aws",
    "AWS::Region": "us-east-1",
    "AWS::StackName": "workings",
}


class _Loader(yaml.SafeLoader):
    pass


def _tagged(loader, tag, node):
    scalar = isinstance(node, yaml.ScalarNode)
    return {f"!{tag}": loader.construct_scalar(node) if scalar else loader.construct_sequence(node, deep=True)}


_Loader.add_multi_constructor("!", _tagged)
TEMPLATE = yaml.load((ROOT / "template.yaml").read_text(), _Loader)


class Stack:
    """A reference to a resource comes out as its logical id, such as `BulkQueue.Arn`, unless `names` has it."""

    def __init__(self, names=None, **parameters):
        defaults = {name: parameter["Default"] for name, parameter in TEMPLATE["Parameters"].items()}
        assert set(parameters) <= set(defaults)
        self._values = _PSEUDO | defaults | parameters | (names or {})

    def ids(self, kind=""):
        return [
            name
            for name, resource in TEMPLATE["Resources"].items()
            if resource["Type"].endswith(kind) and ("Condition" not in resource or self._holds(resource["Condition"]))
        ]

    def __getitem__(self, name):
        assert name in self.ids()
        return self._resolved(TEMPLATE["Resources"][name].get("Properties", {}))

    def function(self, name):
        shared, own = self._resolved(TEMPLATE["Globals"]["Function"]), self[name]
        variables = shared["Environment"]["Variables"] | own.get("Environment", {}).get("Variables", {})
        return shared | own | {"Environment": variables}

    def permissions(self, function):
        """Each (action, resource) that the function's role allows."""
        role = self[function]["Role"].removesuffix(".Arn")
        policies = [*self[role].get("Policies", ()), *map(self.__getitem__, self[role]["ManagedPolicyArns"])]
        return {
            (action, statement["Resource"])
            for policy in policies
            for statement in policy["PolicyDocument"]["Statement"]
            for action in ([statement["Action"]] if isinstance(statement["Action"], str) else statement["Action"])
        }

    def broken_rules(self):
        return [
            name
            for name, rule in TEMPLATE["Rules"].items()
            if self._resolved(rule["RuleCondition"])
            and not all(self._resolved(assertion["Assert"]) for assertion in rule["Assertions"])
        ]

    def _holds(self, condition):
        return self._resolved(TEMPLATE["Conditions"][condition])

    def _resolved(self, node):
        match node:
            case {"!Ref": name} | {"!GetAtt": name}:
                assert name in self._values or name.partition(".")[0] in self.ids(), name
                return self._values.get(name, name)
            case {"!Sub": text}:
                return re.sub(r"\$\{(.+?)\}", lambda found: self._resolved({"!Ref": found[1]}), text)
            case {"!If": [condition, yes, no]}:
                return self._resolved(yes if self._holds(condition) else no)
            case {"!Equals": [left, right]}:
                return self._resolved(left) == self._resolved(right)
            case {"!Not": [inner]}:
                return not self._resolved(inner)
            case {"!Or": parts} | {"!And": parts}:
                return (any if "!Or" in node else all)(self._resolved(parts))
            case {"!Split": [separator, text]}:
                return self._resolved(text).split(separator)
            case dict():
                return {key: value for key, inner in node.items() if (value := self._resolved(inner)) is not None}
            case list():
                return [value for inner in node if (value := self._resolved(inner)) is not None]
        return node
