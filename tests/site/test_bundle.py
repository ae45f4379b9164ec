from graphlib import CycleError

import pytest

from workings_functions.bundle import joined


def test_a_module_runs_once_after_its_imports_and_in_a_scope_of_its_own():
    script = joined({
        "main.js": 'import { one } from "./a/one.js";\nimport {\n  two,\n} from "./two.js";\nconst own = 1;',
        "a/one.js": 'import { two } from "../two.js";\nexport async function one() {}',
        "two.js": "const own = 2;\nexport const two = own;",
    })  # fmt: skip
    assert " ".join(script.split()) == (
        "const modules = {}; "
        'modules["two.js"] = (() => { const own = 2; const two = own; return { two }; })(); '
        'modules["a/one.js"] = (() => { const { two } = modules["two.js"]; '
        "async function one() {} return { one }; })(); "
        'modules["main.js"] = (() => { const { one } = modules["a/one.js"]; const { two, } = modules["two.js"]; '
        "const own = 1; return { }; })();"
    )


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ('import { other } from "./b.js";', "imports other, which b.js does not export"),
        ('import * as b from "./b.js";', "cannot be joined"),
        ("export default 1;", "cannot be joined"),
        ("export let changing = 1;", "cannot be joined"),
    ],
)
def test_what_would_not_work_once_joined_is_refused(source, said):
    with pytest.raises(ValueError, match=said):
        joined({"a.js": source, "b.js": "export const b = 1;"})


def test_modules_that_import_each_other_are_refused():
    with pytest.raises(CycleError):
        joined({"a.js": 'import { b } from "./b.js";', "b.js": 'import { a } from "./a.js";'})
