"""Told, and never guessed: each input asks until it is described, and then gets its answer."""

import pandas as pd
import pytest
from helpers import csv, dump, means, table, write
from pytest import approx

from compare_runs import verdict

GRID = {"a": [0.70, 0.80, 0.90, 0.60], "b": [0.712, 0.809, 0.911, 0.610]}


def as_a_file(rows):
    pd.DataFrame(rows).to_csv("runs.csv", index=False)
    return "runs.csv"


def as_columns(rows):
    return pd.DataFrame(rows).to_dict("list")


@pytest.fixture(params=[as_a_file, pd.DataFrame, as_columns, list])
def way(request):
    return request.param


def question(results, **keywords):
    with pytest.raises(ValueError) as error:
        verdict(results, **keywords)
    return " ".join(str(error.value).split())


def test_a_grid_s_other_factor_is_no_seed_noise(way):
    losses = ["ce", "mse", "cos", "kl"]
    given = way(
        [
            {"method": name, "loss_type": loss, "accuracy": score}
            for name in GRID
            for loss, score in zip(losses, GRID[name], strict=True)
        ]
    )
    assert "loss_type 4 ce, mse" in question(given)
    for flag in ({"unpaired": True}, {"seed_column": "row"}, {"folds": 4}):
        assert "also differ in 'loss_type'" in question(given, metric="accuracy", **flag)
    assert verdict(given, per="loss_type").comparisons[-1]["p"] == approx(0.0005055, abs=1e-7)


def test_a_role_s_flag_joins_columns(way):
    cells = [("ce", "small"), ("ce", "big"), ("kl", "small"), ("kl", "big")]
    given = way(
        [
            {"method": name, "kind": kind, "size": size, "accuracy": score}
            for name in GRID
            for (kind, size), score in zip(cells, GRID[name], strict=True)
        ]
    )
    assert "size 2 small, big" in question(given, per="kind")
    assert "also differ in 'size'" in question(given, per="kind", unpaired=True)
    *each, across = verdict(given, per=["kind", "size"]).comparisons
    assert [one["task"] for one in each] == [", ".join(cell) for cell in cells]
    assert across["p"] == approx(0.0005055, abs=1e-7)
    settings = verdict(given, by=["method", "kind"], ignore="size", unpaired=True).settings
    assert [one["name"] for one in settings] == ["a, ce", "a, kl", "b, ce", "b, kl"]


def test_a_run_s_last_episode_is_not_its_score(way):
    episodes = {
        "a": [[90, 80, 40], [92, 84, 43], [88, 79, 40]],
        "b": [[30, 40, 55], [33, 41, 57], [29, 42, 56]],
    }
    given = way(
        [
            {"model": name, "seed": seed, "episode": i, "reward": reward}
            for name in episodes
            for seed, rewards in enumerate(episodes[name])
            for i, reward in enumerate(rewards)
        ]
    )
    assert "best, mean" in question(given)
    result = verdict(given, at="mean")
    assert [each["mean"] for each in result.settings] == approx([70.67, 42.56], abs=0.005)
    (only,) = result.comparisons
    assert (only["winner"], only["p"]) == ("a", approx(0.0007646, abs=1e-7))


def test_one_of_two_measures_is_never_picked(way):
    rows = [{"model": x, "seed": i, "val_loss": i, "test_kappa": 0.5} for x in "ab" for i in (0, 1)]
    assert "metric=COLUMN" in question(way(rows))


def test_a_dataset_may_be_called_sum(way):
    scores = zip(["qa", "mt", "sum", "ner"], [60, 70, 80, 50], [61, 72, 70, 51.5], strict=True)
    given = way([{"dataset": task, "a": a, "b": b} for task, a, b in scores])
    assert "rows with 'sum' in 'dataset'" in question(given)
    assert verdict(given, where="dataset=*").comparisons[-1]["p"] == approx(0.6659, abs=1e-4)


def test_runs_that_stopped_at_different_epochs(way):
    ends = {"a": [12, 7, 9, 30, 21], "b": [11, 8, 15, 17, 25]}
    given = way([{"model": x, "epoch": n, "acc": n / 40} for x in ends for n in ends[x]])
    assert "seed_column= row and unpaired=True" in question(given).replace("=row", "= row")
    result = verdict(given, seed_column="row", unpaired=True)
    assert [each["runs"] for each in result.settings] == [5, 5]


def test_words_as_labels_get_a_question_that_names_gold(way):
    rows = [{"text": f"film {x}", "truth": x, "base": "pos", "ours": x} for x in ("pos", "neg")]
    assert "gold=COLUMN" in question(way(rows))
    assert [each["mean"] for each in verdict(way(rows), gold="truth").settings] == [0.5, 1]


def test_cross_validate_s_table_does_not_say_how_the_data_was_split(judged, asked):
    for name, shift in (("base", 0), ("ours", 0.02)):
        rows = [(i, shift + i / 7, shift + i / 99, 0.8 + shift * i) for i in range(10)]
        table(",fit_time,score_time,test_score", rows, f"{name}.csv")
    given = "base.csv", "ours.csv", "--metric", "test_score"
    assert "--folds K" in asked(*given)
    assert "each test on 1/2 of the data" in judged(*given, "--folds", 2)["notes"]


@pytest.mark.parametrize(
    "line",
    [
        "Epoch {i}/9 - loss: 0.{i} - val_acc: 0.8{i}",
        "2026-01-02 10:00:0{i},123 - INFO - epoch {i}, loss 0.{i}, acc 0.8{i}",
        "{{'loss': 0.{i}, 'epoch': {i}.0}}",
    ],
)
def test_a_console_log_is_not_a_table(asked, line):
    log = write("\n".join(["Loading data", *(line.format(i=i) for i in range(9))]), "train.log")
    assert "train.log is not a table. Save the scores as CSV" in asked(log)


def test_two_runs_of_one_setting_never_share_a_seed(judged, asked):
    rows = [(x, i, i % 2, 0.5 + i / 10 + len(x) / 7) for x in ("a", "bb") for i in range(4)]
    path = table("model,run,seed,acc", rows)
    assert "2 look alike" in asked(path)
    assert [each["runs"] for each in judged(path, "--unpaired")["settings"]] == [4, 4]


def test_a_column_that_follows_the_seed_is_no_factor(judged):
    path = csv("model,seed,gpu,acc/a,0,x,.1/a,1,y,.3/b,0,x,.6/b,1,y,.9")
    assert means(judged(path)) == [("a", 2, 0.2), ("b", 2, 0.75)]


def test_an_estimator_s_random_state_is_part_of_its_name(judged):
    names = ["SVC(random_state=42)", "Ridge(random_state=42) SVD(random_state=42)"]
    rows = [(name, i, 0.5 + i * len(name) / 999) for name in names for i in range(3)]
    assert [x["name"] for x in judged(table("model,fold,acc", rows))["settings"]] == names


def test_a_column_that_the_question_names_can_be_given_to_a_flag(judged, asked):
    rows = [
        (f"{x}_seed{i}", 5 + j, 0.5 + i / 9 + j / 7) for x in "ab" for i in (0, 1) for j in (0, 1)
    ]
    assert "'seed', 'seed in name'" in asked(table("model,seed,acc", rows))
    result = judged("runs.csv", "--seed-column", "seed", "--per", "seed in name")
    assert [each["task"] for each in result["comparisons"]] == ["0", "1", None]
    assert "no single" in asked("runs.csv", "--per", "fold in name")


@pytest.mark.filterwarnings("error")
def test_a_file_with_many_fields_gets_no_warning_from_pandas(judged):
    for name, seed in [("a", 0), ("a", 1), ("b", 0), ("b", 1)]:
        record = {f"field{i}": i for i in range(150)} | {"acc": seed + len(name) * ord(name)}
        dump(record, f"out/{name}/{seed}/stats.json")
    assert judged("out/{setting}/{seed}/stats.json", "--metric", "acc")["difference"] == 1


SCORES_BY_NAME = {
    "ash": (1.846, 1.833),
    "birch": (2.412, 2.301),
    "cedar": (1.590, 1.632),
    "elm": (2.035, 1.941),
}


def with_last_rows(**last_rows):
    rows = [(name, *scores) for name, scores in (SCORES_BY_NAME | last_rows).items()]
    return table("name,base,ours", rows)


@pytest.mark.parametrize("role", ["example_column", "seed_column", "per"])
@pytest.mark.parametrize("after_it", [{}, {"Streuung": (0.346, 0.280)}])
def test_a_row_of_means_is_asked_about_whatever_its_name(role, after_it):
    path = with_last_rows(Mittelwert=(1.971, 1.927), **after_it)
    assert "the rows with 'Mittelwert' in 'name' count" in question(path, **{role: "name"})


def test_a_row_of_means_can_be_dropped_or_kept():
    path = with_last_rows(Mittelwert=(1.971, 1.927))
    assert verdict(path, seed_column="name", where=["name!=Mittelwert"]).settings[0]["runs"] == 4
    assert verdict(path, seed_column="name", where={"name": "*"}).settings[0]["runs"] == 5


def test_a_last_row_that_is_the_mean_in_one_setting_only_is_a_run():
    path = with_last_rows(fir=(1.971, 1.935))
    assert verdict(path, seed_column="name").settings[0]["runs"] == 5


def test_a_last_mark_is_not_taken_for_a_rounded_mean():
    marks = [(f"{'abcde'[i % 5]}{'vwxyz'[i // 5]}", int(i != 3), int(i != 4)) for i in range(25)]
    result = verdict(table("example,base,ours", marks), metric="correct")
    assert [setting["mean"] for setting in result.settings] == approx([0.96, 0.96])


def test_rows_numbered_beside_a_run_id_name_that_column():
    rows = [(name, f"{name}{i}x", GRID[name][i]) for name in GRID for i in range(4)]
    path = table("model,run_id,acc", rows)
    assert "differ in 'run_id' have the same seed" in question(path, seed_column="row")
    assert verdict(path, seed_column="row", ignore=["run_id"]).comparisons[0]["paired"]


def test_a_value_that_where_cannot_find_is_named_with_its_column():
    rows = [(name, i, "gini", GRID[name][i]) for name in GRID for i in range(4)]
    path = table("model,seed,criterion,acc", rows)
    assert "'criterion' is never 'None'" in question(path, where={"criterion": "None"})


def test_a_setting_whose_only_score_is_another_s_mean_is_asked_about():
    rows = [("knn", base) for base, _ in SCORES_BY_NAME.values()]
    rows += [("mlp", ours) for _, ours in SCORES_BY_NAME.values()]
    path = table("model,acc", [*rows, ("knn gemittelt", 1.971), ("published", 1.951)])
    assert "the rows with 'knn gemittelt' in 'model' count" in question(path, unpaired=True)
    assert len(verdict(path, unpaired=True, where=["model!=knn gemittelt"]).settings) == 3


@pytest.mark.parametrize("times, asks", [(range(8), False), ([1, 2] * 4, True)])
def test_a_column_for_each_task_does_not_make_the_other_columns_recur(times, asks):
    scores = [(name, score, score / 2) for name in GRID for score in GRID[name]]
    rows = [(*row, time) for row, time in zip(scores, times, strict=True)]
    path = table("model,imdb_acc,sst_acc,time", rows)
    if asks:
        assert "also differ in 'time'" in question(path, metric="{task}_acc", unpaired=True)
    else:
        assert len(verdict(path, metric="{task}_acc", unpaired=True).comparisons) == 3


def test_a_place_in_a_list_does_not_name_the_scores():
    path = dump({name: [["x", score] for score in GRID[name]] for name in GRID})
    assert "The 2 is" not in " ".join(verdict(path, metric="{setting}.{seed}.2").notes)


def test_without_a_direction_the_count_says_that_it_counts_significant_gaps():
    noise = {"a": [0, 0, 0], "b": [0.3, -0.2, 0.1]}  # b's mean is the higher one on both tasks
    rows = [(n, t, i, t + i + noise[n][i]) for n in noise for t in (1, 2) for i in range(3)]
    notes = " ".join(verdict(table("model,task,seed,kappa", rows)).notes)
    assert "b scores significantly higher on 0 of 2" in notes


def test_settings_without_a_common_dataset_are_said_not_to_be_compared():
    rows = [(name, f"set {name}", i, GRID[name][i]) for name in GRID for i in range(4)]
    result = verdict(table("model,task,seed,acc", rows))
    assert result.comparisons == []
    assert "No setting shares a dataset with the baseline" in str(result)
