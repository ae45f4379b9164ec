import pytest

from benchmarks.bulk import through_bulk, through_the_command


@pytest.mark.parametrize("measure", [through_bulk, through_the_command])
def test_memory_does_not_grow_with_the_table(measure, tmp_path):
    """The longer table has 30 MB more and so has its answer, so holding either would show."""
    table, costs = tmp_path / "rows.csv", []
    for rows in (25_000, 125_000):
        with table.open("w") as file:
            file.write("id,setup,rollout,software,support,review,rate,hours\n")
            file.writelines(f"{n:0280},{n},10,200,100,5,40,40\n" for n in range(rows))
        costs.append(measure(table))
    short, long = costs
    assert (short.rows_answered, long.rows_answered) == (25_000, 125_000)
    assert long.peak_megabytes < min(short.peak_megabytes + 10, 256)
