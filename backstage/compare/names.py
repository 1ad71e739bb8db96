"""Every name that means something to this program. docs/your-results.md prints these lists."""

import re
from functools import lru_cache

from backstage.common.cells import plain_name

HIGHER_IS_BETTER = +1
LOWER_IS_BETTER = -1
NO_DIRECTION = 0


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


# ---- Columns -----------------------------------------------------------------------------------

# A column with one of these whole names has that role, unless a flag or a hole says otherwise.
ROLES = {
    "setting": _names(
        "setting, model, model name, method, algorithm, algo, variant, config, system, "
        "approach, 设置, 模型, 方法"
    ),
    "task": _names(
        "task, task name, dataset, dataset name, env, env id, environment, benchmark, "
        "game, 数据集, 任务"
    ),
    "seed": _names("seed, seeds, random state, 种子, 随机种子"),
    "fold": _names("fold, fold id, 折"),
    "run": _names("run, run id, trial, repeat, repetition, rep, 运行"),
    "step": _names(
        "step, global step, timestep, timesteps, total timesteps, epoch, episode, round, 轮次"
    ),
    "example": _names("example, example id, doc id, question id, sample id, 样本"),
    "state": _names("state, status"),
}

# These get no role, but they are never taken for scores or for settings.
INDEXES = _names("id, idx, index, unnamed: 0, position, row, 序号")
LABELS = _names("label, gold, target, truth, y true, answer, 标签")
CONTENTS = _names("doc hash, question, sentence, text")  # one example has the same in every run

# Beside a paper's mean. A spread may also be the last word of a name, as in acc_std.
STANDARD_DEVIATIONS = _names("sd, std, stdev, 标准差")
STANDARD_ERRORS = _names("se, sem, stderr, 标准误")
COUNTS = _names("n, count, runs, n runs, n seeds, 次数")

# ---- Cells -------------------------------------------------------------------------------------

FINISHED = _names("finished, complete, completed, done, success, succeeded, ok")
SUMMARIES = _names(
    "mean, average, avg, median, min, minimum, max, maximum, sum, total, all, overall, sd, std, "
    "standard deviation, 平均, 平均值, 合计"
)

# ---- Measures ----------------------------------------------------------------------------------

HIGHER = _names(
    "acc, accuracy, correct, is correct, exact match, em, f1, precision, recall, auc, roc auc, "
    "auroc, pr auc, ap, map, mcc, matthews corrcoef, spearman, spearmanr, pearson, pearsonr, r2, "
    "bleu, rouge, rouge1, rouge2, rougel, iou, miou, dice, psnr, ssim, ndcg, mrr, success, rew, "
    "reward, rewards, return, returns, 准确率"
)
LOWER = _names(
    "loss, losses, log loss, logloss, cross entropy, nll, perplexity, ppl, bpc, err, error, mse, "
    "rmse, mae, mape, squared error, absolute error, wer, cer, eer, fid, ece, brier, regret, "
    "latency, 损失, 误差, 错误率"
)
# These say where or how a measure was taken, and leave its direction as it is.
QUALIFIERS = _names(
    "train, training, val, valid, validation, dev, test, eval, best, final, last, mean, avg, "
    "average, root, macro, micro, weighted, balanced, norm, sparse, categorical, binary, ep, "
    "episode, episodic, rollout, metrics, rate, score, 测试, 验证"
)
# These are never percentages, and may be 0.5 in one run and 50 in another.
UNBOUNDED = _names(
    "loss, losses, nll, perplexity, ppl, mse, rmse, mae, fid, regret, latency, rew, reward, "
    "rewards, return, returns"
)

# ---- Reading a name ----------------------------------------------------------------------------

_PIECES = {
    "seed": r"(?:random[ _-]?)?seed|(?:随机)?种子",
    "fold": r"fold|折",
    "run": r"run|trial",
}


@lru_cache(maxsize=50_000)
def own_name(name: str) -> str:
    """A column's name in plain form, without the keys above it: config.Seed gives "seed"."""
    last_part = re.split(r"[./](?=[^\W\d])", name)[-1]  # but 0.1 is not split
    return plain_name(last_part).removesuffix(" in path").removesuffix(" in name")


def role_of(name: str) -> str | None:
    """The role that a column's name gives it. A name such as training_seed says its role too."""
    own = own_name(name)
    for role, names in ROLES.items():
        if own in names:
            return role
    last_word = own.rpartition(" ")[2]
    return last_word if last_word in ("seed", "fold") else None


@lru_cache(maxsize=200_000)
def taken_apart(name: str) -> tuple[str, dict[str, str]]:
    """The name without its numbered pieces, and those: ours_seed3 gives "ours", {"seed": "3"}."""
    numbers = {}
    for role, word in _PIECES.items():
        pieces = re.split(rf"(?i)(?<![a-z])(?:{word})[ _=:.-]*(\d+)(?!\.?\d)", name)
        if len(pieces) > 1:  # they are text and numbers, in turn
            numbers[role] = "/".join(pieces[1::2])
            texts = [text.strip(" _,.()-") for text in pieces[::2]]
            name = "_".join(text for text in texts if text)
    return name, numbers


def holds_pieces(column: str) -> bool:
    """Whether we made this column from pieces of names or of paths, as with "seed in path"."""
    return column.endswith((" in name", " in path"))


def stem_of(name: str) -> str:
    stem, _ = taken_apart(name)
    return stem


def words_in(name: str) -> list[str]:
    """For example, "val/Macro_F1" gives val, macro and f1. Chinese has no spaces to go by."""
    spaced = re.sub("(测试|验证)", r" \1 ", plain_name(name))
    return re.findall(r"[^\W_]+", spaced)


def direction_of(name: str) -> int:
    """Which way is better, if the name is a well-known measure and nothing else.

    Any other word could reverse it, as in drop_in_acc. So could a number, as in 1-acc. But the keys
    above it, as in log_history.eval_accuracy, only say where it is, unless they are measures too.
    """
    *keys_above, own = re.split(r"\.(?=[^\W\d])", name)
    measures = (*HIGHER, *LOWER, *STANDARD_DEVIATIONS, *STANDARD_ERRORS)
    if keys_above and not any(word in measures for word in words_in(" ".join(keys_above))):
        name = own
    name = re.sub(r"@[\d.:-]+$|(?<![a-z])top[ _-]?\d+", " ", name.lower())  # mAP@0.5, top-5 error
    measure = " ".join(word for word in words_in(name) if word not in QUALIFIERS)
    if measure in HIGHER:
        return HIGHER_IS_BETTER
    return LOWER_IS_BETTER if measure in LOWER else NO_DIRECTION


def mentions_a_measure(name: str) -> bool:
    """Whether it is named like a measure, as cnn_acc and test_score are, and not like a setting."""
    words = words_in(name)
    has_only_qualifiers = len(words) > 0 and all(word in QUALIFIERS for word in words)
    measures = (*HIGHER, *LOWER, *STANDARD_DEVIATIONS, "score", "mean")
    has_a_measure = any(word in measures for word in words)
    return has_only_qualifiers or has_a_measure or direction_of(name) != NO_DIRECTION
