"""What a name says, whether of a folder, a key, a column or a cell: the one table of words."""

import re
from functools import lru_cache

from common_support.cells import plain_name

_ID = r"( (id|idx|index|no|number|name))?"
ROLES = {  # each is a whole name, after its last dot or slash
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
    # The rest are no roles of the table, but say how to treat a field.
    "kind": r"split|phase|metric|tag|filter",  # of result: one must be chosen
    "state": r"state|status",
    "id": r"#|no|id|idx|index|row|position|unnamed: \d+|序号|编号",
    "count": r"(n|num|number of) (runs|seeds)|runs|count|n|次数",
    "aside": r"(n|num) .+|support|(.* )?(time|runtime|seconds|duration)|fingerprint|marks version|"
    r"text|sentence|review|question|input|prompt|文本",
}
LOWER = (
    r"loss(es)?|err|errors?|r?mse|mae|s?mape|ppl|perplexity|nll|log ?loss|cross entropy|[wce]er|"
    r"fid|ece|brier|bp[bc]|regret|latency|损失|误差|错误率"
)
HIGHER = (
    r"acc|accurac(y|ies)|f1|auc|auroc|bleu|rouge\w*|exact match|em|correct|precision|recall|m?ap|"
    r"mcc|corrcoef|spearmanr?|pearsonr?|m?iou|dice|psnr|ssim|ndcg|mrr|r2|success|rew|rewards?|"
    r"returns?|准确率"
)
MEASURE = rf"{LOWER}|{HIGHER}|scores?|value|result|得分|分数"
PREDICTION = r"(y )?pred(s|iction|ictions|icted)?|预测"
SPREAD = r"se|sem|stderr|standard error|标准误|std ?dev|stdev|std|sd|standard deviation|标准差"
SUMMARY = rf"{SPREAD}|mean|avg|average|all|total|sum|overall|median|(min|max)(imum)?|平均值?|合计"
FAILED = r"crashed|failed|killed|running|preempt(ed|ing)"
# Words that qualify a measure, and leave its direction as it is.
_QUALIFIER = (
    r"train(ing)?|val(id(ation)?)?|dev|test|eval|best|final|last|mean|avg|average|macro|micro|"
    r"weighted|norm|ep|top|rate|rollout|metrics|sd|std|\w*\d|测试|验证"
)
_PIECES = {
    role: re.compile(rf"(?<![a-z])(?:(?:per|by)[ _-])?(?:{words})s?[ _=:.-]*(\d+)(?!\.?\d)", re.I)
    for role, words in {
        "seed": r"(?:random[ _-]?)?seed|random[ _-]?state|(?:随机)?种子",
        "fold": r"fold|折|split(?=\d+_(?:test|train)_)",
        "split": r"split",
        "run": r"run|trial|rep|repeat|version|运行",
        "checkpoint": r"checkpoint|ckpt|step|epoch",
    }.items()
}


@lru_cache(maxsize=50_000)
def role_of(name: str) -> str:
    end = plain_name(re.split(r"(?<=[^\W\d])[./](?=[^\W\d])", name)[-1]).removesuffix(" in path")
    if apart(end)[1] or mentions(end, rf"{LOWER}|{HIGHER}"):  # cnn_seed1 and seed_acc hold scores
        return ""
    return next((role for role, words in ROLES.items() if re.fullmatch(words, end)), "")


def _words(name: str) -> str:
    return re.sub(
        r"[\W_]+", " ", plain_name(re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z])", " ", name))
    ).strip()


def mentions(name: str, words: str) -> bool:
    # Chinese has no spaces, so only a Latin letter or a digit counts as more of the same word.
    return re.search(rf"(?<![a-z0-9])(?:{words})(?![a-z0-9])", _words(name)) is not None


def without(name: str, words: str) -> str:
    return " ".join(re.sub(rf"(?<![a-z0-9])(?:{words})(?![a-z0-9])", " ", _words(name)).split())


def is_measure(name: str) -> bool:
    """It names a score and nothing else, as test_acc does and cnn_acc does not."""
    return mentions(name, MEASURE) and not without(name, f"{MEASURE}|{_QUALIFIER}")


def direction_of(name: str) -> int:
    """+1 if higher is better, -1 if lower is, and 0 if the name does not say. What it ends in
    decides: top1_error is an error, and accuracy_drop is no accuracy."""
    if mentions(name, "neg|negative"):  # scikit-learn negates its losses, as in neg_log_loss
        return int(mentions(name, "neg") and mentions(name, LOWER))
    if re.fullmatch(r"(mean )?test score", _words(name)):  # and so its scores all point up
        return 1
    ends = (rf"(.* |.*[^\x00-\x7f])?({x})( ({_QUALIFIER}|scores?))*" for x in (LOWER, HIGHER))
    lower, higher = (bool(re.fullmatch(end, _words(name))) for end in ends)
    return -1 if lower and not _words(name).endswith(" f1") else int(higher)


@lru_cache(maxsize=200_000)
def apart(
    name: str, roles: tuple[str, ...] = ("seed", "fold", "run")
) -> tuple[str, dict[str, str]]:
    """Take the numbered pieces out of a name: "ours_seed3" gives "ours" and {"seed": "3"}."""
    numbers = {}
    for role in roles:
        if found := _PIECES[role].findall(name):
            pieces = (piece.strip(" _,.()-") for piece in _PIECES[role].split(name)[::2])
            numbers[role], name = "/".join(found), "_".join(filter(None, pieces))
    return name, numbers


# ---- Patterns, such as "{setting}.per_seed.{seed}" ----

HOLE = re.compile(r"\{(\w+)\}")


def holes(pattern: str, text: str) -> dict[str, str] | None:
    """What each hole stands for in this text, or None if it does not fit. * stands for anything."""
    parts = HOLE.split(pattern)  # plain text and the names of holes, in turn
    literal = (re.escape(part).replace(r"\*", ".*?") for part in parts[::2])
    if not (found := re.fullmatch("(.+?)".join(literal), text, re.I)):
        return None
    pairs = dict.fromkeys(zip(parts[1::2], found.groups(), strict=True))
    return {hole: "/".join(x for name, x in pairs if name == hole) for hole in parts[1::2]}
