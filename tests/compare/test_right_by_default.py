"""Under default settings there is the right answer or a question, and no flag is ignored."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pandas as pd
import pytest
from helpers import csv, dump, means, refusal, table, write
from pytest import approx

import seeds_and_significance as lecture
from compare_runs import main, verdict

SCORES = {"cnn": [0.61, 0.63, 0.62], "vit": [0.66, 0.69, 0.66]}
RUNS = [(name, i + 1, x) for name in SCORES for i, x in enumerate(SCORES[name])]
LONG = "model,seed,acc/" + "/".join(f"{name},{seed},{x}" for name, seed, x in RUNS)
WIDE = "seed,cnn,vit/1,.61,.66/2,.63,.69/3,.62,.66"
PAIRED, UNPAIRED = approx(0.01307, abs=1e-5), approx(0.01989, abs=1e-5)
RAIN = (
    "id,rain,zero,tree/1,0,0,1.4/2,5.3,0,6.1/3,0,0,0.9/4,22.5,0,21.2/5,0,0,0.3/6,8.4,0,9.0/"
    "7,14.1,0,12.9/8,3.2,0,3.9"
)
LABELS = "id,label,a,b/1,x,x,x/2,y,x,y/3,y,x,y/4,x,x,y"


def p(results, **keywords):
    return verdict(results, **keywords).comparisons[-1]["p"]


def as_frame(path):
    return pd.read_csv(path, dtype=str)


every_way = pytest.mark.parametrize("way", [str, as_frame, lambda x: as_frame(x).to_dict("list")])

# ---- Comments ----


@every_way
@pytest.mark.parametrize("row", ["#4,.62,.20", "# 4,.62,.20", "#4,.62", "# a remark,,"])
def test_among_numbered_seeds_a_row_with_a_hash_is_left_out_and_named(way, row):
    result = verdict(way(csv(f"{WIDE}/{row}")))
    assert result.comparisons[0]["p"] == PAIRED
    assert any(note.startswith("Left out") and "comment" in note for note in result.notes)


@every_way
def test_anywhere_else_it_is_asked_about(way):
    given = way(csv(f"{LONG}/#vit,4,.20"))
    with pytest.raises(ValueError, match=r"(?s)begin with '#vit'.*as_written=True"):
        verdict(given)
    result = verdict(given, as_written=True)
    assert [each["name"] for each in result.settings] == ["cnn", "vit", "#vit"]
    assert any(note.startswith("Taken as written") for note in result.notes)
    assert p(given, where="model!=#vit") == PAIRED


def test_a_text_may_begin_with_a_hash(judged, asked):
    path = csv("text,label,a,b/good film,p,p,p/#fail bad film,n,p,n/dull,n,n,n/fine,p,p,p")
    assert "--as-written" in asked(path, "--gold", "label")
    assert means(judged(path, "--gold", "label", "--as-written")) == [("a", 1, 0.75), ("b", 1, 1)]
    rows = [
        f"#fail film {i},{'np'[i % 2]}" if i < 3 else f"film {i},{'np'[i % 2]}" for i in range(20)
    ]
    flags = ["--data", write("\n".join(rows))]
    data = lecture.give.read_options(flags, lecture.this_hour().script).own_text
    assert len(data.train) + len(data.test) == 20


def test_a_score_that_was_commented_out_is_no_failed_run(asked):
    assert "'#.2'" in asked(csv("cnn,vit/.61,.66/#.2,.3/.62,.66"), "--seed-column", "row")


@pytest.mark.parametrize(
    "text",
    [
        f"# lr=0.1, batch=32, 5 epochs/{LONG}",
        "# a remark/" * 300 + LONG,
        f"# {WIDE}",
        f"# my runs, as saved, on Friday/# {WIDE}",
        "# " + WIDE.replace("/", "/#0,.9,.1/", 1),
    ],
    ids=len,
)
def test_comments_above_the_header_and_a_header_in_a_comment(judged, text):
    result = judged(csv(text))
    assert (result["p"], result["a"], result["b"]) == (PAIRED, "cnn", "vit")


def test_a_line_that_a_crash_cut_short_is_no_comment(judged, asked):
    result = judged(csv(f"{LONG}/cnn,4,.62/vit"))
    assert (result["p"], result["winner"]) == (PAIRED, None)
    assert "vi has no score at all (runs.csv, line 9)" in asked(csv(f"{LONG}/cnn,4,.62/vi"))
    assert "'Saved on Friday' in 'seed'" in asked(csv(f"{WIDE}/Saved on Friday"))


# ---- Accuracy is assumed only for classes ----


@every_way
def test_forecasts_are_not_scored_as_classes(way):
    given = way(csv(RAIN))
    with pytest.raises(ValueError, match="scoring=NAME"):
        verdict(given, gold="rain")
    result = verdict(given, gold="rain", scoring="rmse")
    assert [each["mean"] for each in result.settings] == approx([10.087, 0.967], abs=5e-4)
    assert verdict(given, gold="rain", exact_labels=True).settings[0]["mean"] == 3 / 8


def test_one_fraction_among_the_predictions_is_enough_to_ask(asked):
    assert "'2.5'" in asked(csv("id,y,a,b/1,1,1,1/2,2,2,2.5/3,3,3,3/4,1,1,1"), "--gold", "y")


@pytest.mark.parametrize("note", ["first try", ""])
def test_a_column_that_never_varies_is_no_setting_but_a_lazy_model_is(judged, note):
    path = csv(LABELS.replace("/", f",{note}/").replace(f"b,{note}", "b,note", 1) + f",{note}")
    assert means(judged(path, "--gold", "label")) == [("a", 1, 0.5), ("b", 1, 0.75)]


def test_a_model_that_always_predicts_the_mean_is_never_dropped(asked):
    path = csv("id,y,usual,a,b/1,1,2.2,1,2/2,4,2.2,3,5/3,2,2.2,2,2")
    assert "--only" in asked(path, "--gold", "y", "--scoring", "mae")


# ---- No flag is ignored ----

FOLDS = "id,fold,doc,label,a,b/1,0,1,x,x,x/2,0,1,y,x,y/3,1,2,y,x,y/4,1,2,x,y,y"
MARKS = "id,a,b/1,0,1/2,1,1/3,0,1"
TASKS = "dataset,a,b/x,1,2/y,3,5/z,4,8"


@pytest.mark.parametrize(
    "text, flags, words",
    [
        (RAIN, "--gold rain --metric rmse", "it is --scoring that names"),
        (RAIN, "--gold rain --metric rmse --scoring mae", "it is --scoring that names"),
        (RAIN, "--gold rain --scoring mae --exact-labels", "--exact-labels is for"),
        (LONG, "--exact-labels", "--exact-labels is for"),
        (LONG, "--positive 1", "--positive is for"),
        (LONG, "--runs 5", "--runs is for"),
        (LONG, "--at last", "--at needs"),
        (LONG, "--scoring f1", "--scoring needs"),
        (LONG, "--alpha 0.1 --alpha 0.2", "only once"),
        (LONG, "--difference 1 --table latex", "not both"),
        (LONG, "--difference 1 --folds 3", "--difference plans"),
        (MARKS, "--metric correct --difference 1", "--difference plans"),
        (MARKS, "--metric correct --unpaired", "--unpaired is for"),
        (MARKS, "--metric correct --folds 5", "--folds needs"),
        (TASKS, "--unpaired", "--unpaired is for"),
        (TASKS, "--folds 5", "--folds needs"),
        (FOLDS, "--gold label --cluster doc", "--cluster does nothing"),
    ],
)
def test_a_flag_that_would_be_ignored_is_an_error(asked, text, flags, words):
    assert words in asked(csv(text), *flags.split())


@pytest.mark.parametrize("keywords", [{"encoding": "gbk"}, {"group": {"a": "a.csv"}}])
def test_a_keyword_for_files_is_an_error_without_any(keywords):
    with pytest.raises(ValueError, match="not both"):
        verdict(SCORES, **keywords)


@pytest.mark.parametrize(
    "text, given, agreeing",
    [
        (LABELS, "--gold label", "--metric accuracy --scoring accuracy --higher-is-better"),
        (RAIN, "--gold rain --scoring rmse", "--metric RMSE --lower-is-better"),
        (LONG, "", "--as-written --encoding utf-8 --alpha 0.05"),
    ],
)
def test_one_that_agrees_with_the_default_is_fine(judged, text, given, agreeing):
    assert judged(csv(text), *given.split(), *agreeing.split()) == judged(
        "runs.csv", *given.split()
    )


def test_difference_plans_even_if_there_is_a_winner(judged):
    assert "true gap of +0.0100 takes" in judged(csv(LONG), "--difference", 0.01)["notes"]


def test_metric_names_the_user_s_own_function():
    runs = {"a": [0, 1, 1], "b": [0, 0, 1]}
    result = verdict(runs, gold=[0, 1, 1], scoring=np.dot, metric="overlap")
    assert "The overlap is 2" in " ".join(result.notes)


# ---- Numbers ----


@pytest.mark.parametrize("mark", ";\t")
def test_a_step_is_parsed_as_a_score_is(judged, asked, mark):
    def curves(last_step):
        rows = [
            f"{x};{i};500;{100 - 100 * y:.0f},0/{x};{i};{last_step};{100 * y:.0f},0"
            for x, i, y in RUNS
        ]
        return csv("/".join(["model;seed;step;acc", *rows]).replace(";", mark))

    assert "'1.000' (runs.csv, line 3" in asked(curves("1.000"), "--at", "last")
    assert judged(curves("1 000"), "--at", "last")["winner"] == "vit"


@pytest.mark.parametrize(
    "text, flags, winner",
    [
        ("model,seed,seconds/a,0,.6/a,1,.7/a,2,.5/b,0,50/b,1,52/b,2,49", "--lower-is-better", "a"),
        ("model,seed,reward/a,0,1.215/a,1,1.125/b,0,950/b,1,990", "", "b"),
        (LONG.replace("cnn", "Vit"), "", "vit"),
        (LONG.replace("cnn", "mean"), "", "vit"),
        (LONG.replace("0.69", "0.69%"), "", "vit"),
        ("id,y,a,b/1,1,.1,.2/2,0,.9,.8/3,1,.2,.7/4,0,.8,.6", "--gold y --scoring roc_auc", None),
        ("id,y,a,b/1,x,u,x/2,z,u,z/3,x,u,x", "--gold y", None),
    ],
)
def test_a_check_on_values_only_asks(judged, asked, text, flags, winner):
    assert "--as-written" in asked(csv(text), *flags.split())
    result = judged("runs.csv", *flags.split(), "--as-written")
    assert result["winner"] == winner
    assert "Taken as written" in result["notes"]
    assert "seconds" not in text or result["p"] == approx(0.0002753, abs=1e-7)


# ---- Names ----


@pytest.mark.parametrize("form", ["{}_run{}", "{}-trial{}", "{} (Run {})"])
def test_a_run_s_number_is_no_part_of_a_setting_s_name(form):
    scores = {form.format(name, i): x for name, i, x in RUNS}
    for name, score in scores.items():
        dump({"acc": score}, f"logs/{name}/out.json")
    across = table(",".join(scores), [scores.values()], "across.csv")
    for given in (table("model,acc", scores.items()), scores, "logs", across):
        result = verdict(given)
        assert [(each["name"], each["runs"]) for each in result.settings] == [
            ("cnn", 3),
            ("vit", 3),
        ]
        assert result.comparisons[0]["p"] == UNPAIRED


def test_a_setting_without_a_value_has_a_name():
    rows = [{"max_depth": {"cnn": 3}.get(x), "seed": i, "acc": y} for x, i, y in RUNS]
    for given in (rows, pd.DataFrame(rows)):
        result = verdict(given, by="max_depth", as_written=True, table="markdown")
        assert result.comparisons[0]["winner"] == "(empty)"
        assert "| (empty) | **0.670" in str(result)


def test_a_null_beside_the_settings_is_none_of_them(judged):
    runs = {x: {"per_seed": dict(enumerate(SCORES[x]))} for x in SCORES}
    result = judged(dump({"ended": None, **runs}), "--metric", "{setting}.per_seed.{seed}")
    assert (result["p"], result["a"], result["b"]) == (PAIRED, "cnn", "vit")
    assert "'ended'" in result["notes"]


def test_but_a_null_for_one_seed_is_a_failed_run(judged):
    records = [{"seed": i, **{x: {"acc": SCORES[x][i]} for x in SCORES}} for i in range(3)]
    records.append({"seed": 3, "cnn": {"acc": 0.6}, "vit": None})
    assert "and 1 of vit" in judged(dump(records), "--metric", "{setting}.acc")["notes"]


# ---- Curves ----


@pytest.mark.parametrize("at, cnn, vit", [("last", "4", "10"), ("mean", "1-4", "1-10")])
def test_settings_that_count_at_different_steps_say_which(at, cnn, vit):
    rows = [(x, i, e, y) for x, i, y in RUNS for e in range(1, 5 if x == "cnn" else 11)]
    path = table("model,seed,epoch,acc", rows)
    words = f"different steps: cnn at epoch {cnn}, vit at epoch {vit}."
    assert any(words in note and "vit is better" in note for note in verdict(path, at=at).notes)
    assert words in str(verdict(path, at=at, table="markdown"))
    assert "different steps" not in str(verdict(path, at=4, table="markdown"))
    by_task = table("task,model,seed,epoch,acc", [(x, *row) for x in "pq" for row in rows])
    assert f"q: vit at epoch {vit}." in " ".join(verdict(by_task, at=at).notes)


@pytest.mark.parametrize("blank", ["", "NA"])
@pytest.mark.parametrize(
    "curve, has_failed",
    [("x-x-x-", False), ("x--xx--", False), ("x-x-x--", True), ("xxxxx-", True), ("--xx--", True)],
)
def test_a_run_has_gone_blank_only_if_it_ends_in_more_blanks_than_ever(
    judged, blank, curve, has_failed
):
    rows = [(x, i, step, y) for x, i, y in RUNS for step in range(7)]
    rows += [("vit", 4, step, {"x": 0.7, "-": blank}[cell]) for step, cell in enumerate(curve)]
    result = judged(table("model,seed,step,acc", rows), "--at", "last")
    assert ("and 1 of vit" in result["notes"]) == has_failed


# ---- Tables from pandas ----

FRAME = pd.DataFrame(RUNS, columns=["model", "seed", "acc"])


@pytest.mark.parametrize("figures", [["mean", "std", "count"], ["mean"]])
def test_a_header_of_several_rows(asked, figures):
    FRAME.groupby("model").agg({"acc": figures}).to_csv("runs.csv")
    assert "the header has several rows. Give each column one name" in asked("runs.csv")


@pytest.mark.parametrize(
    "frame",
    [
        FRAME.set_index(["model", "seed"], drop=False),
        FRAME.set_index(["model", "seed"]),
        pd.concat({x: y[["seed", "acc"]] for x, y in FRAME.groupby("model")}, names=["model"]),
        pd.concat(dict(list(FRAME.groupby("model"))), names=["model"]),
        FRAME.astype({"model": "category", "seed": "Int64"}).assign(tags=[["a", "b"]] * 6),
    ],
)
def test_a_dataframe_gives_the_plain_table_s_answer(frame):
    assert verdict(frame).comparisons == verdict(FRAME).comparisons


def test_an_arrow_column_of_lists():
    arrow = pytest.importorskip("pyarrow")
    tags = pd.Series([["a", "b"]] * 5 + [None], dtype=pd.ArrowDtype(arrow.list_(arrow.string())))
    assert p(FRAME.assign(tags=tags)) == PAIRED


# ---- Size, threads and the screen ----


def a_key_on_each_line(lines):
    rows = [
        {"model": "ab"[i % 2], "seed": i // 2, "acc": i % 7, f"k{i}": 1, "text": f"film {i}"}
        for i in range(lines)
    ]
    return write("\n".join(map(json.dumps, rows)), "runs.jsonl")


def test_too_many_fields_are_refused_by_either_program(capsys):
    path = a_key_on_each_line(12_000)
    assert "over 10,000 fields" in refusal(capsys, main, path)[0]
    assert "over 10,000 fields" in refusal(capsys, lecture.main, "--data", path)[0]


def test_below_that_limit_no_table_has_a_column_for_each_line(judged):
    result = judged(a_key_on_each_line(3_000), "--metric", "acc")
    assert [each["runs"] for each in result["settings"]] == [1500, 1500]
    assert "few rows have them: k0, k1, k2 and 2,997 more" in result["notes"]
    assert (
        judged("runs.jsonl", "--metric", "k7", "--only", "b", "--ignore", "acc")["settings"][0][
            "runs"
        ]
        == 1
    )


def test_calls_from_several_threads_share_nothing(monkeypatch):
    def report(i):
        runs = {f"{name}{i}": scores for name, scores in SCORES.items()}
        return str(verdict(runs, metric="acc", lang=["en", "zh"][i % 2]))

    expected = [report(i) for i in range(4)]
    all_are_half_way = Barrier(4, timeout=60)

    def wait_for_the_others(*_):
        all_are_half_way.wait()
        return []

    monkeypatch.setattr("compare_runs.losses_of", wait_for_the_others)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(report, range(4))) == expected


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_question_fits_a_screen_and_no_two_names_look_alike(capsys, lang):
    names = [f"bert-base-uncased-finetuned-on-our-own-data-with-lr{i}" for i in range(3)]
    header = ",".join(["model", *(f"figure_{i}" for i in range(60))])
    path = table(header, [(name, *range(i, i + 60)) for name in names for i in range(3)])
    _, *below = refusal(capsys, main, path, "--lang", lang)
    assert max(map(len, below)) < 80
    assert " ".join(below).count("bert-base") == 1
    assert "pandas" in below[-1]
    (line,) = refusal(capsys, main, path, "--metric", "figure_0", "--only", "x", "--lang", lang)
    assert all(name in line for name in names)


def test_a_question_offers_what_answers_it(judged, asked):
    path = csv("model,id,y,said/a,1,1,1/a,2,3,2/b,1,1,2/b,2,3,5")
    assert "--scoring NAME" in asked(path, "--gold", "y", "--metric", "rmse")
    path = csv("host,seed,acc/alpha,0,.6/beta,1,.7/gamma,2,.8")
    assert "--ignore COLUMN" in asked(path)
    assert judged(path, "--ignore", "host")["settings"][0]["runs"] == 3
    assert "--at last or" not in asked(csv("model,acc/a,1/a,2/b,3/b,5"))


# ---- What has no name ----


def test_bare_0s_and_1s_in_files_may_be_predictions(judged, asked):
    files = csv("1/1/1/0", "a.txt"), csv("0/1/0/0", "b.txt")
    assert "scores or predictions" in asked(*files, "--example-column", "row")
    result = judged(*files, "--example-column", "row", "--metric", "correct")
    assert means(result) == [("a", 1, 0.75), ("b", 1, 0.25)]
    assert "side by side" in asked(*files, "--gold", csv("0/1/0/0", "truth.txt"))


def test_0s_and_1s_that_are_called_score_have_no_direction(judged):
    rows = [(name, i, int(name == "b")) for name in "ab" for i in range(9)]
    result = judged(table("model,example,score", rows), "--metric", "score")
    assert result["winner"] is None
    assert "b scores higher" in result["notes"]


def test_a_spread_that_is_not_read_is_never_passed_over(asked):
    path = csv("model,cv_mape,cv_std/a,9.1,.2/b,8.3,.3")
    assert "which column holds the scores" in asked(path)
    assert "call it sd" in asked(path, "--metric", "cv_mape", "--runs", 5)


def test_a_mean_without_a_spread_is_named(asked):
    path = csv("dataset,a,b/x,85.1 ± 0.6,86.0 ± 0.5/y,70.2 ± 0.4,71.0 ± 0.3/Wins,0,2")
    assert "have none (runs.csv, line 4)" in asked(path, "--runs", 5)


def test_a_list_whose_objects_share_no_keys_is_refused(asked):
    path = dump({"log": [{f"k{i}": i} for i in range(3_000)]})
    assert "share almost no keys" in asked(path)


def test_a_total_among_rows_that_we_numbered_is_asked_about(judged, asked):
    path = csv("day,y,a,b/Mon,1,2,1/Tue,2,4,2/Wed,3,4,4/Total,6,10,7")
    flags = "--gold", "y", "--scoring", "mae", "--only", "a", "b"
    assert "'Total' in 'day'" in asked(path, *flags)
    assert means(judged(path, *flags, "--where", "day!=Total")) == [
        ("a", 1, 4 / 3),
        ("b", 1, 1 / 3),
    ]


def test_a_paper_s_cell_is_not_blamed_for_rows_that_look_alike(asked):
    path = csv("model,size,acc/a,s,85.1 ± 0.6/a,l,86.1 ± 0.6/b,s,85.9 ± 0.7/b,l,87.0 ± 0.7")
    assert "not a number" not in asked(path, "--runs", 5)


def test_the_limits_name_no_test_that_the_report_lacks(judged):
    assert "across datasets" in judged(csv(TASKS))["notes"]
    assert "across datasets" not in judged(csv(TASKS.rpartition("/")[0]))["notes"]


TRAINED = {"base": [80, 82, 84], "ours": [83, 81, 87]}


def evaluations(form, count=4):
    for name, scores in TRAINED.items():
        for seed, score in enumerate(scores):
            for test in range(count):
                path = form.format(name=name, seed=seed, test=test)
                write(f"accuracy\n{score + test / 10}", f"runs/{path}.csv")


@pytest.mark.parametrize(
    "form", ["{name}_seed{seed}/eval_seed{test}", "{name}/seed{seed}_seed{test}"]
)
def test_several_tests_of_one_run_are_not_several_runs(form, judged, asked):
    evaluations(form)
    assert "several numbers in 'seed in path'" in asked("runs")
    pattern = form.format(name="{setting}", seed="{seed}", test="{example}")
    assert judged(f"runs/{pattern}.csv")["comparisons"][0]["p"] == approx(0.3377, abs=1e-4)
    assert judged("runs", "--seed-column", "seed in path")["settings"][0]["runs"] == 12


def test_two_seeds_in_a_name_are_asked_about_too(asked):
    rows = [
        (f"{name}_seed{seed}_eval_seed{test}", score + test / 10)
        for name, scores in TRAINED.items()
        for seed, score in enumerate(scores)
        for test in range(2)
    ]
    assert "several numbers in 'seed in name'" in asked(table("model,acc", rows))


@pytest.mark.parametrize(
    "form",
    ["{name}/seed{seed}/log_seed{seed}", "{name}_seed1_seed{seed}", "{name}_seed1/seed{seed}"],
)
def test_a_seed_that_is_repeated_or_never_varies_raises_no_question(form, judged):
    evaluations(form, count=1)
    assert judged("runs")["comparisons"][0]["p"] == approx(0.3377, abs=1e-4)


def test_lists_of_labels_in_folds_are_not_compared_whole(judged, asked):
    labels = [[0, 1, 1], [1, 0, 0], [1, 1, 0]]
    said = {"a": [[0, 1, 1], [0, 0, 0], [1, 0, 0]], "b": [[0, 1, 1], [1, 0, 0], [0, 0, 0]]}
    records = [
        {"model": name, "parts": [{"y": y, "said": x} for y, x in zip(labels, own, strict=True)]}
        for name, own in said.items()
    ]
    dump(records)
    whole = ["runs.json", "--metric", "parts.said", "--gold", "parts.y"]
    assert "each list in 'parts.y' is one label" in asked(*whole)
    assert [x["mean"] for x in judged(*whole, "--as-written")["settings"]] == approx([1 / 3, 2 / 3])
    result = judged("runs.json", "--metric", "parts.{fold}.said", "--gold", "y")
    assert [x["mean"] for x in result["settings"]] == approx([7 / 9, 7 / 9])
    assert "The classes, with their examples in all folds: '1' 5, '0' 4." in result["notes"]


def test_one_run_against_several_says_why_it_has_no_test():
    scores = {"a": {0: 0.5}, "b": {0: 0.6, 1: 0.7}}
    assert "a single run shows no spread" in " ".join(str(verdict(scores)).split())
    scores = {f"s{i}": {0: 0.5, 1: 0.6 + i / 50, 2: 0.4} for i in range(6)} | {"one": {0: 0.9}}
    assert "Of those, 1 had too few" in " ".join(str(verdict(scores)).split())
