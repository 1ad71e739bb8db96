"""compare_runs.py in Simplified Chinese: each sentence under its English template."""

CHINESE = {
    # ---- compare_runs.py ----
    "The seed changed nothing, so this is one run a side.":
        "换种子没有带来任何变化，所以每边只算一次训练。",
    "paired t test": "配对 t 检验",
    "Welch's t test": "Welch t 检验",
    "t test with a t for each side": "两边各用自己 t 值的 t 检验",
    "seed noise only": "只有种子的噪声",
    "seed and test-set noise": "种子和测试集的噪声",
    "across datasets, the luck of which were chosen": "跨数据集时，碰巧选了哪些数据集",
    "corrected t test": "校正 t 检验",
    "the noise between {k} folds": "{k} 折之间的噪声",
    "permutation test": "置换检验",
    "test-set noise only, and no training noise": "只有测试集的噪声，不含训练的噪声",
    "bootstrap and sign test": "自助法加符号检验",
    "In {name}, seed {seeds} has no partner, and is left out.":
        "{name} 的种子 {seeds} 配不上对，不参与检验。",
    "{name} has one run, which shows no spread.": "{name} 只有一次训练，看不出波动。",
    "Over {k:,} run(s), {name} has {metric} {score}. The {level} confidence interval of the mean "
    "is [{low}, {high}].":
        "{name} 共 {k:,} 次训练，{metric} 为 {score}，均值的 {level} 置信区间为 [{low}, {high}]。",
    "one run each": "各一次训练",
    "{k} and {m} runs": "分别训练 {k} 次和 {m} 次",
    "datasets": "数据集",
    "folds": "折",
    "seeds": "种子",
    "{k} {unit}, paired": "按{unit}配对，共 {k} 对",
    "mean ± SD; ": "均值 ± 标准差；",
    ", {n:,} examples": "，{n:,} 个样本",
    "The runs that are left flatter the setting that lost more: no winner.":
        "只看剩下的训练，会高估失败更多的一方，所以不判胜负。",
    "That is not enough evidence that either is better.": "证据不足，不能说哪个更好。",
    "On this test set, ": "在这个测试集上，",
    "Of these two trained models, ": "就这两个训练好的模型而言，",
    "{scope}{name} {claim} ({way}).": "{scope}{name} {claim}（{way}）。",
    "is better": "更好",
    "scores higher": "得分更高",
    "{n} run(s) of {a} failed, and {m} of {b}. ": "{a} 有 {n} 次训练失败，{b} 有 {m} 次。",
    "The {metric} is {x} for {a} and {y} for {b} ({basis}). {b} minus {a} is {gap} ({evidence}). "
    "{failed}{finding}":
        "{a} 的 {metric} 为 {x}，{b} 为 {y}（{basis}）。{b} 减 {a} 的差为 {gap}（{evidence}）。"
        "{failed}{finding}",
    "no spread, so no test": "没有波动，无法检验",
    "Progress, or luck?": "是进步，还是运气？",
    "Each setting has one run, so there is no test. If they are runs of fewer settings, say so "
    "with a pattern, such as {x}.":
        "每个设置只有一次训练，无法检验。如果它们其实是少数几个设置的多次训练，请用 {x} "
        "这样的模式说明。",
    "What the tests count: {noises}.": "检验计入的随机性：{noises}。",
    "; ": "；",
    "To say which is better, add one of: {ways}.": "要判断哪个更好，请加上其中之一：{ways}。",
    # ---- flags.py ----
    "Is the difference between your settings more than luck?": "设置之间是真有差距，还是只是运气？",
    "CSV or JSON files, folders, or patterns": "CSV 或 JSON 文件、文件夹，或路径模式",
    "a setting's name, and then its paths": "设置的名字，后接它的各个路径",
    "the column of scores, or a pattern": "分数所在的列，或匹配列名的模式",
    "the column that names the setting": "设置名所在的列",
    "the settings to compare, baseline first": "要比较的设置，基线在前",
    "keep these rows; != drops them": "只保留这些行；用 != 则去掉",
    "the column by which runs are paired": "按这一列给各次训练配对",
    "a row is one run's score on this example": "每行是某次训练在这个样本上的分数",
    "a row is one run's score at this step": "每行是某次训练在这一步的分数",
    "which step of each run counts (last)": "每次训练取哪一步（默认 last）",
    "the true labels, against which predictions are marked": "真实标签，用来给预测打分",
    "the class that f1 and roc_auc look for": "f1 和 roc_auc 的正类",
    "examples that share a value here belong together": "这一列取值相同的样本算作一组",
    "the runs come from K-fold cross-validation": "各次训练来自 K 折交叉验证",
    "a verdict for each dataset, and one across them": "每个数据集各下结论，再下总的结论",
    "how many runs stand behind each mean ± SD": "每个均值 ± 标准差来自几次训练",
    "the rows are runs, and do not pair": "每行是一次训练，且不配对",
    "for a score whose name does not say": "从分数的名字看不出方向时使用",
    "plan seeds for this difference, in the scores' units": "按这个差距估算种子数，单位同分数",
    "print the figures as JSON": "以 JSON 输出各项数字",
    "print a table for a paper": "输出论文用的表格",
    "give {a} or {b}, not both.": "{a} 和 {b} 只能给一个。",
    "a hole": "花括号里的名字",
    "--scoring needs the true labels. Name them with --gold.":
        "--scoring 需要真实标签，请用 --gold 指明。",
    "--positive is for f1 and roc_auc. Name one with --scoring.":
        "--positive 只用于 f1 和 roc_auc，请用 --scoring 选一个。",
    "there is no keyword {name}. Use: {all}.": "没有 {name} 这个参数。可选：{all}。",
    "runs that do not pair": "不配对的多次训练",
    "runs that pair": "配对的多次训练",
    "steps of one run": "同一次训练的各步",
    "test examples": "测试样本",
    "settings": "设置",
    # ---- from_files.py ----
    "name a file or a folder of results. See --help.":
        "请给出存放结果的文件或文件夹。用法见 --help。",
    "{path} is given twice. Name each file once.": "{path} 给了两次，每个文件只给一次。",
    "{path} holds no scores. Check it, and --metric.": "{path} 里没有分数，请检查它和 --metric。",
    "Passed over files without the score: {names}.": "已跳过没有这项分数的文件：{names}。",
    "{path} holds no CSV or JSON file, or too many. Name another.":
        "{path} 里没有 CSV 或 JSON 文件，或者文件太多。请换一个。",
    "this may be data, or the columns' numbers. Name them.":
        "这一行可能是数据，也可能是列号。请写上列名。",
    "two columns have one name. Rename one.": "有两列同名，请改掉一个。",
    "The final results count. To read the logs beside them, give --at.":
        "以最终结果为准。要读旁边的日志，请加 --at。",
    # ---- from_python.py ----
    "give a mapping of each setting to its scores, records, a DataFrame, or paths.":
        "请传入“设置到分数”的字典、记录列表、DataFrame 或路径。",
    "with a mapping, give --gold and --cluster an item for each example.":
        "传入字典时，--gold 和 --cluster 须为每个样本各给一项。",
    "with --gold, it is --scoring that names the metric.":
        "给了 --gold 时，指标要用 --scoring 指定。",
    "some Series have one index in two orders. Line them up with sort_index().":
        "几个 Series 的索引相同而顺序不同，请先用 sort_index() 对齐。",
    "which are the scores?": "哪些是分数？",
    "{name} has a tuple or a pair. Give {{seed: score}}.":
        "{name} 里有元组或成对的数。请写成 {{种子: 分数}}。",
    "each run of {name} needs an item for each example.":
        "{name} 的每次训练都须为每个样本各给一项。",
    "score": "分数",
    "the key {key!r} is no seed, or whole number.": "键 {key!r} 不是种子，种子须为整数。",
    # ---- groups.py ----
    "that is over 200 settings or tasks, or 20,000 runs. Check the columns.":
        "设置或任务超过 200 个，或训练超过 20,000 次。请检查各列。",
    "accuracy": "准确率",
    "{name} has a direction of its own. Leave yours out.":
        "{name} 的好坏方向是固定的，请不要另行指定。",
    "{name} has no score at all. Leave it out with --only.":
        "{name} 一个分数也没有，请用 --only 排除它。",
    "every AUC is far below 0.5. Are these another class's scores?":
        "所有 AUC 都远低于 0.5。这些分数是不是另一类的？",
    "runs": "训练编号",
    "steps": "步数",
    "examples": "样本",
    "gold labels": "真实标签",
    "clusters": "分组",
    "scores": "分数",
    "Read {files}: {parts}.": "已读取 {files}：{parts}。",
    " Not used: {names}.": "未使用：{names}。",
    "--at needs a curve for each run. Name its steps with --step-column.":
        "--at 需要每次训练的曲线。请用 --step-column 指明步数所在的列。",
    "is the best step the highest or the lowest?": "最好的一步，是分数最高的还是最低的？",
    "Each run counts at its best step. Picked on this score, that flatters.":
        "每次训练取最好的一步。用同一个分数来挑，结果会虚高。",
    "a run has no such step ({place}). Check --at.": "有的训练没有这一步（{place}）。请检查 --at。",
    "one setting's runs end by {name} {x:g}": "有一个设置的训练到 {name} {x:g} 就结束了",
    "{cause}, and another's go on. Which step counts?": "{cause}，别的设置却还在继续。该取哪一步？",
    "Each run counts at one {name} ({at}). See --at.":
        "每次训练只取一个 {name}（{at}）的分数，可用 --at 另选。",
    "the runs share too few examples. Check --example-column.":
        "各次训练共有的样本太少。请检查 --example-column。",
    "a run without a score": "这次训练没有分数",
    "no gold label, or no score in some run": "缺真实标签，或在某次训练里没有分数",
    "one example has different labels. Try --example-column, or --per.":
        "同一个样本有不同的标签。试试 --example-column 或 --per。",
    "cannot score the runs: {cause}.": "无法打分：{cause}。",
    "there are {n} folds. How many make one round?": "折数为 {n}。一轮交叉验证是几折？",
    "--runs is for a table with one mean ± SD for each setting.":
        "--runs 只用于每个设置一个“均值 ± 标准差”的表。",
    "the single runs are here too. Use those.": "表里也有各次训练的分数，请用它们。",
    "how many runs stand behind each mean ± SD? Give --runs N, or --folds K.":
        "每个均值 ± 标准差来自几次训练？请加 --runs N 或 --folds K。",
    "{name!r} needs a standard deviation for each mean.": "{name!r} 须为每个均值给出标准差。",
    "{x:g} is a fraction, and {y:g} a percentage? Use one unit.":
        "{x:g} 像小数，{y:g} 却像百分数。请统一单位。",
    # ---- metrics.py ----
    "{place}: {cell} {why}": "{place}：{cell} {why}",
    "is not a number. Keep one plain number in each cell.": "不是数字。每个单元格只写一个数。",
    "may mark thousands. Write a decimal point, and no thousands mark.":
        "里的符号可能是千位分隔符。请只用小数点，不用千位分隔符。",
    "has no % sign, and others have. Write all scores alike.":
        "没有 % 号，别的分数却有。请统一写法。",
    "is too large. Rescale the scores.": "太大，请缩放分数。",
    "which label is the positive one?": "哪个标签是正类？",
    "{name} predicts {said}, and the gold labels are {gold}":
        "{name} 的预测是 {said}，真实标签却是 {gold}",
    "{why}. Write both alike.": "{why}。请统一写法。",
    # ---- paper.py ----
    "setting": "设置",
    "mean ± SD over {n} runs": "{n} 次训练的均值 ± 标准差",
    "mean ± SD over {n} folds": "{n} 折的均值 ± 标准差",
    "{first}. No difference was tested.": "{first}。未做检验。",
    "Holm's adjustment for {n} comparisons": "对 {n} 项比较做 Holm 校正",
    "{first}. Bold: {claim} than the baseline, {a}, at p < {alpha} ({how}); for the baseline, "
    "than all the others. Plain type is no evidence that two settings are the same.":
        "{first}。粗体：比基线 {a} {claim}，p < {alpha}（{how}）；基线加粗，"
        "表示它与其余各设置相比都是如此。未加粗不代表两个设置一样好。",
    "better": "更好",
    # ---- report.py ----
    "taking higher as better": "分数越高越好",
    "taking lower as better": "分数越低越好",
    "with no direction given": "未指定好坏方向",
    "{level} confidence interval {x}": "{level} 置信区间 {x}",
    "no spread, so no interval": "没有波动，给不出区间",
    "{test}, {p}": "{test}，{p}",
    "after Holm over {n} comparisons, {p}": "对 {n} 项比较做 Holm 校正后 {p}",
    "setting | runs | mean ± SD": "设置 | 次数 | 均值 ± 标准差",
    "Tables show the first {n} rows. The JSON has them all.":
        "表格只列前 {n} 行，完整结果见 JSON。",
    "{metric}, gap to {a}": "{metric}，与 {a} 之差",
    "{level} interval": "{level} 置信区间",
    "Each gap is to {a}. Holm's p allows for all rows; intervals do not.":
        "差距均相对于 {a}。Holm p 已按全部行校正，区间则没有。",
    "baseline": "基线",
    "this one": "本行",
    " | gap | interval | p | Holm p | better": " | 差距 | 置信区间 | p | Holm p | 较优者",
    " | gap | interval | p | Holm p | higher": " | 差距 | 置信区间 | p | Holm p | 较高者",
    "The other setting": "另一方",
    "The rest name no winner.": "其余的分不出胜负。",
    "scores better": "得分更好",
    "With one run each, no single gap can be tested.": "每边只有一次训练，单项差距无法检验。",
    "on {k} of {n}, and {a} on {other}": "在 {n} 项中的 {k} 项上、{a} 在 {other} 项上",
    "{b} {claim} {counts} ({way}). {rest}": "{b} {counts}{claim}（{way}）。{rest}",
    "As a cross-check, the permutation test gives {p}.": "作为对照，置换检验给出 {p}。",
    "On so few scores it cannot go below {p}.": "分数只有这么几个，它的 p 值不可能低于 {p}。",
    "Differences from {low} to {high} remain plausible.":
        "从 {low} 到 {high}，这样的差距都还不能排除。",
    "about {n:,} seeds per setting": "给每个设置跑约 {n:,} 个种子",
    "a larger test set": "更大的测试集",
    "An 80% chance to find a true gap of {gap} takes {need}.":
        "若真实差距为 {gap}，要有 80% 的把握发现它，需要{need}。",
    "--difference is far below the noise. Give it in the scores' units.":
        "--difference 远小于噪声。请按分数的单位填写。",
    # ---- roles.py ----
    "{text} keeps {n:,} row(s).": "按 {text} 保留 {n:,} 行。",
    "with a table, --gold and --cluster name a column.":
        "传入表格时，--gold 和 --cluster 须是列名。",
    "two flags name the same column. Give each its own.": "两个选项指向了同一列，请各指一列。",
    "a summary, and no run": "是汇总，不是一次训练",
    "which of {names} names the setting?": "{names} 中，哪一列是设置名？",
    "all runs": "全部训练",
    "most rows have no {name!r}. Fill it in on every row.": "多数行没有 {name!r}，请每一行都填上。",
    "a summary, or a row without a setting": "是汇总，或没有设置名",
    "is the column {name!r} a setting?": "{name!r} 这一列是一个设置吗？",
    "which of {names} is meant?": "{names} 中，该用哪一列？",
    "no {name}, unlike other rows": "别的行有 {name}，这里没有",
    "{name!r} looks like true labels, and no score.": "{name!r} 像是真实标签，不是分数。",
    "If each tests on 1/K of the data, give --folds K.":
        "如果每次用 1/K 的数据测试，请加 --folds K。",
    "the rows differ in {name!r}. {why}": "各行的 {name!r} 不同。{why}",
    "Are they one experiment?": "它们是同一个实验吗？",
    "They differ in {names}.": "这些行的 {names} 不同。",
    "Remove any repeats.": "请删去重复的行。",
    " With no seed, are they runs?": "它们没有种子，是多次训练吗？",
    "{what} has {n:,} rows ({place})": "{what} 有 {n:,} 行（{place}）",
    "{cause}. {fix}": "{cause}。{fix}",
    # ---- scores.py ----
    "{name!r} fits no single column.": "{name!r} 对应不到唯一的一列。",
    "Left out the column {name!r}, as a summary.": "{name!r} 一列是汇总，已略去。",
    "these are each class's probability. Which is the positive?":
        "这些是各个类别的概率。哪一列是正类？",
    "no column holds numbers. There are {names}.": "没有哪一列是数字。现有：{names}。",
    "{cause} There are {names}.": "{cause}现有：{names}。",
    # ---- table.py ----
    "{path}, line {lines}": "{path} 第 {lines} 行",
    "Left out {place}: {why}.": "已略去 {place}：{why}。",
    "every row is left out: {why}. Check the columns and flags.":
        "所有的行都被略去了：{why}。请检查各列和选项。",
}
