"""compare_runs.py in Simplified Chinese: each sentence under its English template."""

CHINESE = {
    # ---- compare_runs.py ----
    "The seed changed nothing, so this is one run a side.":
        "换种子没有带来任何变化，所以双方都只算一次训练。",
    "{a} and {b} share too few seeds to be paired.": "{a} 和 {b} 共有的种子太少，无法配对。",
    "In {name}, seed {seeds} has no partner, and is left out.":
        "{name} 的种子 {seeds} 没有可配对的训练，不参与检验。",
    "permutation test": "置换检验",
    "corrected t test": "校正 t 检验",
    "paired t test": "配对 t 检验",
    "t test for unequal numbers of runs": "训练次数不等时的 t 检验",
    "Welch's t test": "Welch t 检验",
    "across datasets, the luck of which were chosen": "跨数据集比较时，选取数据集的运气",
    "seed and test-set noise": "种子和测试集的噪声",
    "the noise between folds that each test on 1/{k} of the data":
        "各折之间的噪声（每折用 1/{k} 的数据测试）",
    "seed noise only": "仅限种子的噪声",
    "test-set noise only, and no training noise": "仅限测试集的噪声，不含训练的噪声",
    "paired t test that allows for outliers": "考虑离群值的配对 t 检验",
    "bootstrap and sign test": "自助法加符号检验",
    "{name} has one run, which shows no spread.": "{name} 只有一次训练，看不出波动。",
    "Over {k:,} run(s), {name} has {metric} {score}. The {level} confidence interval of the mean "
    "is [{low}, {high}].":
        "{metric}：{name} 共 {k:,} 次训练，结果为 {score}，均值的 {level} 置信区间为 [{low}, "
        "{high}]。",
    "{n} run(s) of {a} failed, and {m} of {b}.": "{a} 有 {n} 次训练失败，{b} 有 {m} 次。",
    "The {metric} is {x} for {a} and {y} for {b} ({basis}). {b} minus {a} is {gap} ({evidence}).":
        "{metric}：{a} 为 {x}，{b} 为 {y}（{basis}）。{b} 减 {a} 的差为 {gap}（{evidence}）。",
    "one run each": "各一次训练",
    "mean ± SD; {k} and {m} runs": "均值 ± 标准差；分别训练 {k} 次和 {m} 次",
    "mean ± SD; {k} datasets, paired": "均值 ± 标准差；按数据集配对，共 {k} 对",
    "mean ± SD; {k} folds, paired": "均值 ± 标准差；按折配对，共 {k} 对",
    "mean ± SD; {k} seeds, paired": "均值 ± 标准差；按种子配对，共 {k} 对",
    "{basis}, {n:,} examples": "{basis}，{n:,} 个样本",
    "The setting that is ahead lost more runs, so there is no winner.":
        "领先的一方失败的次数更多，所以不判胜负。",
    "That is not enough evidence that either is better.": "证据不足，不能说哪个更好。",
    "{name} {claim} ({way}).": "{name} {claim}（{way}）。",
    "Of these two trained models, {finding}": "就这两个训练好的模型而言，{finding}",
    "On this test set, {finding}": "在这个测试集上，{finding}",
    "All the runs were read as one setting, so nothing is compared.":
        "读入的各次训练都被视为同一个设置，所以没有进行比较。",
    "Each setting has one run, so there is no test. If they are runs of fewer settings, say so "
    "with a pattern, such as {x}.":
        "每个设置只有一次训练，无法检验。如果它们其实是少数几个设置的多次训练，请用 {x} "
        "这样的模式说明。",
    "What the tests count: {noises}.": "检验计入的随机性：{noises}。",
    "; ": "；",
    "To say which is better, add one of: {ways}.": "要判断哪个更好，请加上其中之一：{ways}。",
    "Progress, or luck?": "是进步，还是运气？",
    # ---- checks.py ----
    "that is over {settings} settings or tasks, or {runs:,} runs. Check the columns.":
        "设置或任务超过 {settings} 个，或训练超过 {runs:,} 次。请检查各列。",
    "--scoring needs the true labels. Name them with --gold.":
        "--scoring 需要真实标签，请用 --gold 指明。",
    "the rest are predicted labels": "其余各列是预测的标签",
    "they are probabilities": "它们是概率",
    "they are predicted numbers; or mae": "它们是预测的数值；也可用 mae",
    "it is a score; or --lower-is-better": "它是分数；也可用 --lower-is-better",
    "it names the setting": "这一列是设置名",
    "{name!r} looks like true labels. Are the scores predictions?":
        "{name!r} 像是真实标签。这些分数是不是预测值？",
    "{name} has nothing in {gold!r} ({place}). Give the column of true labels the same name in "
    "every file.":
        "{name} 的 {gold!r} 一列没有内容（{place}）。请让真实标签列在每个文件里同名。",
    "these are all 0s and 1s. Are they predictions, or right-or-wrong marks?":
        "这些全是 0 和 1。它们是预测的标签，还是表示答对、答错？",
    "they are predictions, and this is the truth": "它们是预测，这一列是真实标签",
    "1 means that the model was right": "1 表示模型答对了",
    "1 means something else, with this name": "1 表示别的意思，请给出名字",
    "If they are marks, rename them 'correct'.": "如果表示对错，请把名称改为 'correct'。",
    "all of them are settings": "全都是设置",
    "the probability of the positive class": "这一列是正类的概率",
    "these are each class's probability. Which is the positive class?":
        "这些是各个类别的概率。哪一列是正类？",
    "only these are settings": "只有这些是设置",
    "it names the run, and equal names pair": "这一列标明是哪次训练，取值相同的配成一对",
    "the rows are steps of one run": "各行是同一次训练的各步",
    "the rows are test examples": "各行是测试样本",
    "which of these are settings? These are in doubt: {names}.":
        "哪些是设置？这几个拿不准：{names}。",
    "are {one!r} and {other!r} one setting? Then spell them alike. If they are two, name the "
    "settings with --only.":
        "{one!r} 和 {other!r} 是同一个设置吗？如果是，请统一写法；如果不是，请用 --only "
        "列出各个设置。",
    "each split tests on 1/K of the data": "每次划分用 1/K 的数据测试",
    "the rows differ in {name!r}. Are they one experiment?":
        "各行的 {name!r} 不同。它们是同一个实验吗？",
    "{what} has {n:,} rows ({place}).": "{what} 有 {n:,} 行（{place}）。",
    "{cause} What are these columns?": "{cause}下面这些列是什么？",
    "{cause} Remove any repeats, or say what the rows are.":
        "{cause}请删去重复的行，或说明各行是什么。",
    "{cause} What are the rows?": "{cause}各行是什么？",
    "the rows are runs that do not pair": "各行是不配对的多次训练",
    "the training restarted: take the last row": "训练重新开始过：取最后一行",
    "test examples without ids, in the same order": "各行是没有编号、顺序一致的测试样本",
    "the rows are folds of a K-fold cross-validation": "各行是 K 折交叉验证的各折",
    "each row is a whole experiment": "每一行都是一次完整的实验",
    "{name!r} speaks of folds. Are the rows folds?":
        "{name!r} 中提到了折（fold）。各行是交叉验证的折吗？",
    "it does not matter: they are one experiment": "无关紧要，它们是同一个实验",
    "match the examples by this column": "按这一列对齐样本",
    "a verdict for each value, as for datasets": "每个取值各下结论，如同多个数据集",
    "rows with one {example!r} differ in {name!r}, so they are different examples.":
        "{example!r} 相同的行，{name!r} 却不同，所以不是同一个样本。",
    # ---- flags.py ----
    "last, best, a step, or a range such as 90-100":
        "下列之一：last、best、某一步、90-100 这样的范围",
    "{flag} takes one value. Give it only once.": "{flag} 只接受一个值，请只给一次。",
    "give {a} or {b}, not both.": "{a} 和 {b} 只能给一个。",
    "paths": "路径 PATH",
    "two flags name the same column. Give each its own.": "两个选项指向了同一列，请各指一列。",
    "--positive is for f1 and roc_auc. Name one with --scoring.":
        "--positive 只用于 f1 和 roc_auc，请用 --scoring 选一个。",
    "a hole": "花括号里的名字",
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
    "which steps of each run count": "每次训练取哪一步或哪几步",
    "the true labels, against which predictions are marked": "真实标签，用来给预测打分",
    "the class that f1 and roc_auc look for": "f1 和 roc_auc 的正类",
    "examples that share a value here belong together": "这一列取值相同的样本算作一组",
    "the runs come from K-fold cross-validation": "各次训练来自 K 折交叉验证",
    "a verdict for each dataset, and one across them": "每个数据集各下结论，再下总的结论",
    "the number of runs behind each mean ± SD": "每个均值 ± 标准差来自几次训练",
    "the rows are runs, and do not pair": "每行是一次训练，且不配对",
    "a higher score is better": "分数越高越好",
    "a lower score is better": "分数越低越好",
    "plan seeds for this difference, in the scores' units": "按这个差距估算种子数，单位同分数",
    "print the figures as JSON": "以 JSON 输出各项数字",
    "print a table for a paper": "输出论文用的表格",
    "there is no keyword {name}. Use: {all}.": "没有 {name} 这个参数。可选：{all}。",
    # ---- from_files.py ----
    "{path} has over {most:,} fields. Give --metric a pattern that finds the scores.":
        "{path} 的字段超过 {most:,} 个。请给 --metric 一个模式，指明分数在哪里。",
    "this may be data, or the columns' numbers. Name the columns.":
        "这一行可能是数据，也可能是列号。请写上列名。",
    "two columns have one name. Rename one.": "有两列同名，请改掉一个。",
    "The final results count. To read the logs beside them, give --at.":
        "以最终结果为准。要读旁边的日志，请加 --at。",
    "Passed over files without the score: {names}.": "已跳过没有这项分数的文件：{names}。",
    # ---- from_json.py ----
    "{path} holds no scores. Check it, and --metric.": "{path} 里没有分数，请检查它和 --metric。",
    # ---- from_keywords.py ----
    "with a table, --gold and --cluster name a column.":
        "传入表格时，--gold 和 --cluster 须是列名。",
    # ---- from_python.py ----
    "give a mapping of each setting to its scores, records, a DataFrame, or paths.":
        "请传入字典（键为设置，值为其分数）、记录列表、DataFrame 或路径。",
    "these lists are columns, but their lengths differ. Fill in with None.":
        "这些列表是表格的各列，长度却不同。请用 None 补齐。",
    "with a mapping, give --gold and --cluster an item for each example.":
        "传入字典时，--gold 和 --cluster 须为每个样本各给一项。",
    "with --gold, it is --scoring that names the metric.":
        "给了 --gold 时，指标要用 --scoring 指定。",
    "some Series have one index in two orders. Line them up with sort_index().":
        "几个 Series 的索引相同而顺序不同，请先用 sort_index() 对齐。",
    "a setting is called {key}. Give it a name in text.":
        "有一个设置的名字是 {key}。请用字符串给它命名。",
    "seeds outside, and settings inside": "外层是种子，内层是设置",
    "settings outside, and datasets inside": "外层是设置，内层是数据集",
    "fields inside; name the one with the scores": "内层是字段，请写出分数所在的那个",
    "the key {key!r} is not a seed. What do the keys mean?":
        "键 {key!r} 不是种子。这些键是什么意思？",
    "{name} has a tuple or a pair. Give {{seed: score}}.":
        "{name} 里有元组或成对的数。请写成 {{种子: 分数}}。",
    "each run of {name} needs an item for each example.":
        "{name} 的每次训练都须为每个样本各给一项。",
    # ---- paper.py ----
    "setting": "设置",
    "{first}. No difference was tested.": "{first}。未做检验。",
    "Holm's adjustment for {n} comparisons": "对 {n} 项比较做 Holm 校正",
    "{first}. Bold: {claim} than the baseline, {a}, at p < {alpha} ({how}); for the baseline, "
    "than all the others. Plain type is no evidence that two settings are the same.":
        "{first}。粗体：比基线 {a} {claim}，p < {alpha}（{how}）；基线加粗，"
        "表示它与其余各设置相比都是如此。未加粗不代表两个设置一样好。",
    "better": "更好",
    "scores higher": "得分更高",
    "mean ± SD over {n} folds": "{n} 折的均值 ± 标准差",
    "mean ± SD over {n} runs": "{n} 次训练的均值 ± 标准差",
    # ---- paths.py ----
    "name a file or a folder of results. See --help.":
        "请给出存放结果的文件或文件夹。用法见 --help。",
    "{path} is given twice. Name each file once.": "{path} 给了两次，每个文件只给一次。",
    "{path} holds no CSV or JSON file. Name another.": "{path} 里没有 CSV 或 JSON 文件，请换一个。",
    "{path} holds too many files: the limits are {files:,} files and {folders:,} folders, {depth} "
    "deep. Name a folder inside it.":
        "{path} 里的文件太多：上限是 {files:,} 个文件、{folders:,} 个文件夹、{depth} 层。"
        "请改用其中的子文件夹。",
    # ---- predictions.py ----
    "cannot score the runs: {cause}.": "无法打分：{cause}。",
    "cannot score {name} without one of its examples or clusters. The test set needs at least two "
    "of those, and for roc_auc two of each class.":
        "去掉某个样本或分组之后，就无法给 {name} 打分。测试集至少要有两个样本或分组；用 roc_auc "
        "时，每类至少两个。",
    "no gold label": "缺真实标签",
    "which label is the positive one?": "哪个标签是正类？",
    "{name} predicts {said}, and the gold labels are {gold}. Write both alike.":
        "{name} 的预测是 {said}，真实标签却是 {gold}。请统一写法。",
    "only these hold predictions": "只有这几列是预测",
    # ---- published.py ----
    "for cnn.runs.1, or a list cnn.runs; or {fold}":
        "适用于键 cnn.runs.1 或列表 cnn.runs；也可用 {fold}",
    "for columns such as fold1; or {seed}": "适用于 fold1 这样的列；也可用 {seed}",
    "the single runs are here too. Use those.": "表里也有各次训练的分数，请用它们。",
    "{name!r} needs a standard deviation for each mean.": "{name!r} 须为每个均值给出标准差。",
    "score": "分数",
    "each is over N runs, 2 or more": "各来自 N 次训练，N 至少为 2",
    "each is over the folds of a K-fold cross-validation": "各来自一次 K 折交叉验证",
    "how many runs are behind each mean ± SD?": "每个均值 ± 标准差来自几次训练？",
    # ---- questions.py ----
    "column": "列",
    "values": "取值",
    "(empty)": "（空）",
    "and {n:,} more": "另有 {n:,} 列",
    "keep only the rows with this value": "只保留取这个值的行",
    # ---- report.py ----
    "setting | runs | mean ± SD": "设置 | 次数 | 均值 ± 标准差",
    "Tables show the first {n} rows. The JSON has them all.":
        "表格只列前 {n} 行，完整结果见 JSON。",
    "{metric}, %": "{metric}（%）",
    "{metric}, gap to {a}": "{metric}，与 {a} 之差",
    "{level} interval": "{level} 置信区间",
    "Across the datasets, each is one pair of a paired t test. Each gap is to {a}.":
        "跨数据集比较时，每个数据集是配对 t 检验里的一对。差距均相对于 {a}。",
    "Each gap is to {a}. Holm's p allows for all the rows, but the intervals do not.":
        "差距均相对于 {a}。Holm p 已按全部行校正，区间则没有。",
    " | gap | interval | p | Holm p | better": " | 差距 | 置信区间 | p | Holm p | 较优者",
    " | gap | interval | p | Holm p | higher": " | 差距 | 置信区间 | p | Holm p | 较高者",
    "baseline": "基线",
    "this one": "本行",
    "The rest name no winner.": "其余的分不出胜负。",
    "With one run each, no single gap can be tested.": "双方都只有一次训练，单项差距无法检验。",
    "scores better": "得分更好",
    "{b} {claim} on {wins} of {n}, and {a} on {losses} ({way}). {rest}":
        "{n} 项中，{b} 在 {wins} 项上{claim}，{a} 在 {losses} 项上{claim}（{way}）。{rest}",
    "The other setting": "另一方",
    "Differences from {low} to {high} remain plausible.":
        "从 {low} 到 {high}，这样的差距都还不能排除。",
    "As a cross-check, the permutation test gives {p}.": "作为对照，置换检验给出 {p}。",
    "On so few scores it cannot go below {p}.": "分数只有这么几个，它的 p 值不可能低于 {p}。",
    "--difference is far below the noise. Give it in the scores' units.":
        "--difference 远小于噪声。请按分数的单位填写。",
    "about {n:,} seeds per setting": "给每个设置跑约 {n:,} 个种子",
    "a larger test set": "更大的测试集",
    "An 80% chance to find a true gap of {gap} takes {need}.":
        "若真实差距为 {gap}，要有 80% 的把握发现它，需要{need}。",
    # ---- roles.py ----
    "which of these columns is meant?": "该用下面哪一列？",
    # ---- runs.py ----
    "--runs is for a table with one mean ± SD for each setting.":
        "--runs 只用于每个设置一个“均值 ± 标准差”的表。",
    "settings": "设置",
    "datasets": "数据集",
    "seeds": "种子",
    "folds": "折",
    "runs": "训练编号",
    "steps": "步数",
    "examples": "样本",
    "gold labels": "真实标签",
    "clusters": "分组",
    "scores": "分数",
    "Read {files}: {parts}.": "已读取 {files}：{parts}。",
    "{text} Not used: {names}.": "{text}未使用：{names}。",
    "accuracy": "准确率",
    "{name} has a direction of its own. Leave yours out.":
        "{name} 的好坏方向是固定的，请不要另行指定。",
    "{name} has no score at all. Give its scores the same name as the others, or leave it out "
    "with --only.":
        "{name} 一个分数也没有。请让它的分数名称与其他设置一致，或用 --only 排除它。",
    "{n:,} example(s) without a gold label, or without a score in some run":
        "{n:,} 个样本缺真实标签，或在某次训练里没有分数",
    "the runs share too few examples. Check --example-column.":
        "各次训练共有的样本太少。请检查 --example-column。",
    "a run without a score": "这次训练没有分数",
    "one example has different labels. Try --example-column, or --per.":
        "同一个样本有不同的标签。试试 --example-column 或 --per。",
    "each fold tests on 1/K of the data": "每一折用 1/K 的数据测试",
    "there are {n} folds. Into how many parts was the data split?":
        "共有 {n} 折。数据被分成了几份？",
    "is {x:g} a fraction, and {y:g} a percentage? Use one unit.":
        "{x:g} 像小数，{y:g} 却像百分数。请统一单位。",
    "the class whose probability this is": "这些分数是哪一类的概率",
    "every AUC is far below 0.5. Are these the scores of another class?":
        "所有 AUC 都远低于 0.5。这些分数是不是另一类的？",
    # ---- score_cells.py ----
    "may mark thousands. Write a decimal point, and no thousands mark.":
        "里的符号可能是千位分隔符。请只用小数点，不用千位分隔符。",
    "is not a number. Keep one plain number in each cell.": "不是数字。每个单元格只写一个数。",
    "{place}, under {name!r}": "{place}，{name!r} 列",
    "has no % sign, and others have. Write all scores alike.":
        "没有 % 号，别的分数却有。请统一写法。",
    "is too large: the limit is {limit:g}. Rescale the scores.":
        "太大，上限是 {limit:g}。请缩放分数。",
    "{place}: {cell} {why}": "{place}：{cell} {why}",
    # ---- scores.py ----
    "{name!r} fits several columns. Which are the scores?": "有多列与 {name!r} 相符。哪些是分数？",
    "{name!r} fits no column of {files}. Which are the scores?":
        "{files} 中没有与 {name!r} 相符的列。哪些是分数？",
    "which are the scores?": "哪些是分数？",
    "no column holds numbers. Which are the scores?": "没有哪一列是数字。哪些是分数？",
    "this column holds the scores": "这一列是分数",
    "for keys such as cnn.acc": "适用于 cnn.acc 这样的键",
    "for keys such as cnn.runs.1.acc": "适用于 cnn.runs.1.acc 这样的键",
    "for runs that do not pair": "适用于不配对的多次训练",
    "for columns such as cnn_acc and vit_acc": "适用于 cnn_acc、vit_acc 这样的列",
    "each of these columns is a setting": "这几列各是一个设置",
    "each column is a seed; or {fold}, {task}": "每列一个种子；也可用 {fold}、{task}",
    "the columns are predictions of this one": "其余各列是对这一列的预测",
    # ---- selection.py ----
    "{text} keeps {n:,} row(s).": "按 {text} 保留 {n:,} 行。",
    "a summary, and not a run": "是汇总，不是一次训练",
    "no {name}, unlike other rows": "别的行有 {name}，这里没有",
    # ---- setting_role.py ----
    "which column names the setting?": "哪一列是设置名？",
    "all runs": "全部训练",
    "all the rows are one setting": "所有的行都是同一个设置",
    "does one of these name the setting?": "下面是否有一列是设置名？",
    "some runs have no {name!r} ({place}). Fill it in on every row, or name the settings with "
    "--only. pandas reads a name such as None as missing.":
        "有些训练没有 {name!r}（{place}）。请每一行都填上，或用 --only 列出各个设置。pandas 会把 "
        "None 这样的名字读成缺失值。",
    "a summary, or a row without a setting": "是汇总，或没有设置名",
    # ---- steps.py ----
    "--at needs a curve for each run. Name its steps with --step-column.":
        "--at 需要每次训练的曲线。请用 --step-column 指明步数所在的列。",
    "this --at needs one score for each step. Give --at last, or one step.":
        "这样的 --at 要求每一步只有一个分数。请改用 --at last，或指定某一步。",
    "is the best step the highest or the lowest?": "最好的一步，是分数最高的还是最低的？",
    "the steps in {name!r} are not numbers. To go by the order of the rows, give --step-column "
    "row.":
        "{name!r} 里的步数不是数字。要按行的顺序来，请加 --step-column row。",
    "its step is not a number": "步数不是数字",
    "a run has no such step, or ends before it ({place}). Its steps go from {first:.15g} to "
    "{last:.15g}. Check --at.":
        "有的训练没有这一步，或在它之前就结束了（{place}）。它的步数从 {first:.15g} 到 "
        "{last:.15g}。请检查 --at。",
    "Each run counts at its best {name} ({at}). It was picked on this same score, which "
    "overstates the score.":
        "每次训练取最好的 {name}（{at}）。挑选用的是同一个分数，所以结果会虚高。",
    "Each run counts with its mean over {name} {at}.": "每次训练取 {name} {at} 的均值。",
    "Each run counts at one {name} ({at}). See --at.":
        "每次训练只取一个 {name}（{at}）的分数，可用 --at 另选。",
    "{name!r} goes back within a run ({place}). Which step counts?":
        "在同一次训练里，{name!r} 倒退了（{place}）。该取哪一步？",
    "the runs do not all have a score at the end. One has none after {name} {end:.15g} ({place}), "
    "and the longest goes to {last:.15g}. Which step counts?":
        "并非每次训练到最后都有分数。有一次在 {name} {end:.15g} 之后就没有了（{place}），"
        "最长的却到 {last:.15g}。该取哪一步？",
    "{name!r} is not the last step ({place}). Which step counts?":
        "{name!r} 不是最后一步（{place}）。该取哪一步？",
    "each run's own last step; a run that went blank has failed":
        "各取自己的最后一步；中途变成空白的算失败",
    "this step, which every run must have": "取这一步，每次训练都必须有",
    "the mean over these steps": "取这几步的均值",
    "each run's best step, which overstates its score": "各取最好的一步，结果会虚高",
    "each row is a whole run": "每一行是一次完整的训练",
    # ---- style.py ----
    "taking higher as better": "分数越高越好",
    "taking lower as better": "分数越低越好",
    "with no direction given": "未指定好坏方向",
    "is better": "更好",
    "no spread, so no test": "没有波动，无法检验",
    "no spread, so no interval": "没有波动，给不出区间",
    "{level} confidence interval {x}": "{level} 置信区间 {x}",
    "{test}, {p}": "{test}，{p}",
    "after Holm over {n} comparisons, {p}": "对 {n} 项比较做 Holm 校正后 {p}",
    # ---- table.py ----
    "every row is left out: {why}. Check the columns and flags.":
        "所有的行都被略去了：{why}。请检查各列和选项。",
    "Left out {place}: {why}.": "已略去部分数据（{place}）：{why}。",
    "{path}, line {lines}": "{path} 行号 {lines}",
}
