"""What a name says, whether of a folder, a key, a column or a cell: the one table of words."""

import re
from functools import lru_cache
from typing import Literal

from common_support.cells import plain_name

Role = Literal[
    "setting",  # what is compared
    "task",  # the dataset. Each gets a verdict of its own.
    "seed",  # it names a run, and runs with one seed are paired
    "fold",  # of a cross-validation. It also pairs.
    "run",  # it names a run, and does not pair
    "step",  # a point on a run's curve
    "example",  # a test example
    "cluster",  # examples that belong together
    "gold",  # an example's true label
    "path",  # a folder or a file whose role is not known yet
    "unused",  # a column of scores that --only has left out
    # No field is given one of the rest. They say how to treat a field that has such a name.
    "kind",  # of result, such as train or test. Kinds are never pooled.
    "state",  # of a run, such as "crashed"
    "id",  # it numbers the rows
    "count",  # the number of runs behind a mean
    "content",  # it shows which example a row is about, so it must agree between runs
    "text",  # an example's text, or perhaps a model's answer
    "aside",  # it describes a row, and is neither a score nor a setting
]

HIGHER_IS_BETTER = +1
LOWER_IS_BETTER = -1
NO_DIRECTION = 0

# ---- The words, as regular expressions over names in lower case, with spaces between words -----

_ID = r"( (id|idx|index|no|number|name))?"
_ROLE_NAMES: dict[Role, str] = {  # each must be the whole name, after its last dot or slash
    "seed": r"(?!(n|num) )(.* )?seeds?( .*)?|random state|(随机)?种子",
    "fold": rf"(cv )?fold{_ID}|折",
    "run": rf"(run|trial|rep|repeat|repetition|replicate|version){_ID}|created|start time|运行",
    "step": r"(global |total |train |env )?(time ?)?step|(total )?time ?steps|epoch|episode|round|"
    r"checkpoint|ckpt|轮次|轮数",
    "example": rf"example{_ID}|(doc|question|sample|item|instance) (id|idx|index)|qid|样本",
    "task": rf"(data ?set|task|env|environment|benchmark|game|corpus){_ID}|数据集|任务",
    "setting": r"(setting|model|method|config|variant|algorithm|algo|system|arm|approach)( name)?|"
    r"condition|group|experiment|设置|模型|方法",
    "gold": r"(gold|true)( label)?|labels?|target|y( true)?|(ground )?truth|actual|answer|标签",
    "kind": r"split|phase|metric|tag|filter",
    "state": r"state|status",
    "id": r"#|no|id|idx|index|row|position|unnamed: \d+|序号|编号",
    "count": r"(n|num|number of) (runs|seeds)|runs|count|n|次数",
    "content": r"((doc|example|question|sample|item|instance) )?(hash|checksum)|question|sentence|"
    r"review",
    "text": r"text|input|prompt|文本",
    "aside": r"(n|num) .+|support|(.* )?(time|runtime|seconds|duration)|fingerprint|marks version",
}

_LOWER = (
    r"(root )?(mean |median )?(absolute|squared)( percentage)? error|log ?loss|cross entropy|"
    r"loss(es)?|err|errors?|r?mse|mae|s?mape|ppl|perplexity|nll|[wce]er|fid|ece|brier|bp[bc]|"
    r"regret|latency|损失|误差|错误率"
)
_HIGHER = (
    r"(roc |pr )?auc|(matthews )?corrcoef|exact match|acc|accurac(y|ies)|f1|auroc|bleu|rouge\w*|em|"
    r"(is )?correct|precision|recall|m?ap|mcc|spearmanr?|pearsonr?|m?iou|dice|psnr|ssim|ndcg|mrr|"
    r"r2|success|rew|rewards?|returns?|准确率"
)
_ANY_SCORE = r"scores?|value|result|得分|分数"
# These words say where or how a measure was taken, and leave its direction as it is.
_QUALIFIER = (
    r"train(ing)?|val(id(ation)?)?|dev|test|eval|best|final|last|mean|avg|average|macro|micro|"
    r"weighted|balanced|norm|ep|episod(e|ic)|top ?\d*|rate|rollout|metrics|测试|验证"
)

MEASURE = rf"{_LOWER}|{_HIGHER}|{_ANY_SCORE}"
# These are never percentages, and may be 0.5 in one run and 50 in another.
UNBOUNDED = r"loss(es)?|r?mse|mae|ppl|perplexity|nll|fid|regret|latency|rew|rewards?|returns?"
TRAINING = r"train|training"
GOLD = _ROLE_NAMES["gold"]
STEP = _ROLE_NAMES["step"]
PREDICTION = r"(y )?pred(s|iction|ictions|icted)?|预测"
STANDARD_ERROR = r"se|sem|stderr|standard error|标准误"
SPREAD = rf"{STANDARD_ERROR}|std ?dev|stdev|std|sd|standard deviation|标准差"
INTERVAL = r"ci|confidence|interval"
SUMMARY = rf"{SPREAD}|mean|avg|average|all|total|sum|overall|median|(min|max)(imum)?|平均值?|合计"
DIFFERENCE = r"gap|diff|difference|gain|delta"
FAILED = r"crashed|failed|killed|running|preempt(ed|ing)"

# A word with a number after it, anywhere in a name, as in "ours_seed3" or "checkpoint-500".
_NUMBERED_WORDS = {
    "seed": r"(?:random[ _-]?)?seed|random[ _-]?state|(?:随机)?种子",
    "fold": r"fold|折|split(?=\d+_(?:test|train)_)",  # the last is GridSearchCV's
    "split": r"split",
    "run": r"run|trial|rep|repeat|version|运行",
    "checkpoint": r"checkpoint|ckpt|step|epoch",
}
_NUMBERED = {
    word: re.compile(rf"(?<![a-z])(?:(?:per|by)[ _-])?(?:{forms})s?[ _=:.-]*(\d+)(?!\.?\d)", re.I)
    for word, forms in _NUMBERED_WORDS.items()
}

# ---- Reading a name ----------------------------------------------------------------------------


def _as_words(name: str) -> str:
    """For example, "top1Accuracy/val" gives "top1 accuracy val"."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z])", " ", name)
    return re.sub(r"[\W_]+", " ", plain_name(spaced)).strip()


def _as_whole_words(words: str) -> str:
    # Chinese has no spaces, so only a Latin letter or a digit counts as more of the same word.
    return rf"(?<![a-z0-9])(?:{words})(?![a-z0-9])"


def mentions(name: str, words: str) -> bool:
    return re.search(_as_whole_words(words), _as_words(name)) is not None


def is_just(name: str, words: str) -> bool:
    return re.fullmatch(words, _as_words(name)) is not None


def without(name: str, words: str) -> str:
    """What is left of the name when these words are taken out."""
    rest = re.sub(_as_whole_words(words), " ", _as_words(name))
    return " ".join(rest.split())


@lru_cache(maxsize=50_000)
def role_of(name: str) -> Role | None:
    """The role that a field's name suggests."""
    last_part = re.split(r"(?<=[^\W\d])[./](?=[^\W\d])", name)[-1]  # of "config.seed", not "0.1"
    words = plain_name(last_part).removesuffix(" in path")
    holds_scores = numbers_in(words) or mentions(words, f"{_LOWER}|{_HIGHER}")
    if holds_scores:  # as cnn_seed1 and seed_acc do
        return None
    for role, names in _ROLE_NAMES.items():
        if re.fullmatch(names, words):
            return role
    return None


def is_measure(name: str) -> bool:
    """Whether it names a score and nothing else, as test_acc does and cnn_acc does not."""
    other_words = without(name, rf"{MEASURE}|{_QUALIFIER}|sd|std|\w*\d")
    return mentions(name, MEASURE) and not other_words


def direction_of(name: str) -> int:
    """Which way is better, if the name says so."""
    if is_just(name, "(mean )?test score"):  # scikit-learn's, all of which point up,
        return HIGHER_IS_BETTER
    if mentions(name, "neg") and _is_only(without(name, "neg"), _LOWER):  # as it negates its losses
        return HIGHER_IS_BETTER
    if _is_only(name, _HIGHER):
        return HIGHER_IS_BETTER
    if _is_only(name, _LOWER):
        return LOWER_IS_BETTER
    return NO_DIRECTION


def is_well_known(name: str) -> bool:
    return _is_only(name, _HIGHER) or _is_only(name, _LOWER)


def _is_only(name: str, measures: str) -> bool:
    """Whether it is one of these measures and nothing else. Any other word could reverse it, as in
    drop_in_acc. So could a number, as in 1-acc, unless it comes last, as in recall@10."""
    rest = without(name, f"{measures}|{_QUALIFIER}|scores?")
    is_a_last_number = rest.isdigit() and _as_words(name).endswith(f" {rest}")
    return mentions(name, measures) and (not rest or is_a_last_number)


# ---- Numbered pieces of a name -----------------------------------------------------------------

RUN_WORDS = ("seed", "fold", "run")


@lru_cache(maxsize=200_000)
def taken_apart(name: str, words: tuple[str, ...] = RUN_WORDS) -> tuple[str, dict[str, str]]:
    """The name without its numbered pieces, and those: "ours_seed3" gives "ours", {"seed": "3"}."""
    numbers = {}
    for word in words:
        pieces = _NUMBERED[word].split(name)  # text and numbers, in turn
        if len(pieces) > 1:
            numbers[word] = "/".join(pieces[1::2])
            texts = [text.strip(" _,.()-") for text in pieces[::2]]
            name = "_".join(text for text in texts if text)
    return name, numbers


def stem_of(name: str) -> str:
    stem, _ = taken_apart(name)
    return stem


def numbers_in(name: str) -> dict[str, str]:
    _, numbers = taken_apart(name)
    return numbers
