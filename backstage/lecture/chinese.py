"""The lecture in Simplified Chinese: each sentence under its English template, in the pages' order.

A sentence that has no entry prints as written.
"""

CHINESE = {
    # ---- seeds_and_significance.py ----
    "negative": "差评",
    "positive": "好评",
    "Seeds and significance": "种子与显著性",
    "You changed one setting, and accuracy went from 85.1% to 85.9%. Is that progress, or luck? "
    "Vote now. To learn how to decide, we then run an experiment of our own.":
        "你改了一个设置，准确率从 85.1% 升到 85.9%。这是进步，还是运气？先投个票。"
        "然后我们自己做个实验，学学怎么分辨。",
    "The task is to classify texts like these. We train on {train:,} and test on {test:,}.":
        "任务是给下面这样的文本分类。训练用 {train:,} 条，测试用 {test:,} 条。",
    "A program made these reviews up.": "这些影评是程序编造的。",
    "A program made these reviews up, and flipped {flipped:,} test label(s) on purpose. So a "
    "model that understands every review scores {ceiling}, and only luck can give more.":
        "这些影评是程序编造的，其中 {flipped:,} 个测试样本的标签被故意标反了。所以即使每条都读懂，"
        "准确率也只有 {ceiling}，再高就只能靠运气。",
    "Demos 2 and 3 compare A with B, and the report compares A with all the others. Every setting "
    "has the same random seeds ({seeds}):":
        "演示 2 和演示 3 比较 A 与 B，最后的报告则让其余每个设置都和 A 比。"
        "所有设置用同一批随机种子（{seeds}）：",
    "We compare two settings, on the same random seeds ({seeds}):":
        "我们比较两个设置，用同一批随机种子（{seeds}）：",
    "setting": "设置",
    "A's model is a neural network with these layers: {layers}.":
        "A 的模型是一个神经网络，包含这些层：{layers}。",
    "Demo 1. One setting, {k} seed(s)": "演示 1：同一个设置，{k} 个种子",
    "We keep setting A and the data fixed, and change only the seed. How much does the accuracy "
    "change?":
        "设置 A 不变，数据也不变，只换种子。准确率会差多少？",
    "seed": "种子",
    "Test accuracy, %": "测试准确率，%",
    "The runs range from {worst} to {best}, with a standard deviation (SD) of {sd}. The mean's "
    "{level} confidence interval is mean ± t × SD/sqrt(seeds), with Student's t for {df} "
    "degree(s) of freedom:":
        "最低 {worst}，最高 {best}，标准差为 {sd}。均值的 {level} 置信区间是“均值 ± t × "
        "标准差/sqrt(种子数)”，其中 t 取自自由度为 {df} 的 t 分布：",
    "If we repeated this experiment many times, each time with new seeds, about {level} of such "
    "intervals would contain the true mean, which is the mean over all possible seeds.":
        "如果每次换一批种子，把这个实验重复很多遍，这样算出的区间约有 {level} 会包含真实均值，"
        "也就是对所有可能的种子求得的均值。",
    "Report {result} (mean ± SD, {k} seeds). Never report a single run, or the best one.":
        "应当报告 {result}（均值 ± 标准差，{k} 个种子）。不要只报一次，更不要只报最好的一次。",
    "The test set is a random sample too. Is its noise larger than that of the seeds?":
        "测试集也是随机抽样得来的。它的噪声比种子的噪声大吗？",
    "On another {n:,} examples, an accuracy would vary by its standard error:":
        "另换 {n:,} 个样本，准确率的波动就是它的标准误：",
    "The two noises are about equal here.": "这里两种噪声差不多大。",
    "No, the noise of the seeds is the larger one here.": "不，这里种子的噪声更大。",
    "Yes, the noise of the test set is the larger one here.": "是的，这里测试集的噪声更大。",
    "{answer} The seed changes accuracy by about {sd}, and the test set by about {error}.":
        "{answer}换种子，准确率大约变动 {sd}；换测试集，大约变动 {error}。",
    "Demo 2. Which setting is better? ({change})": "演示 2：哪个设置更好？（{change}）",
    "Each of you takes one seed, and trains A once and B once. Will you all agree?":
        "每人领一个种子，把 A、B 各训练一次。大家的答案会一致吗？",
    "The setting with more dropout has the lower mean. That may be luck. But dropout can also "
    "slow learning, so training for more than {n} epoch(s) might give another result. Demo 9 "
    "tries that.":
        "dropout 大的一方均值较低。这可能是运气；但 dropout 也可能拖慢学习，所以在 {n} "
        "轮之后多训练几轮，结果或许不同。演示 9 会试一试。",
    "Of {k} seed(s), A wins {a} and B wins {b}, with {ties} tie(s). The mean of B - A is {gap}.":
        "{k} 个种子里，A 赢 {a} 个，B 赢 {b} 个，{ties} 个打平。B - A 平均为 {gap}。",
    "{summary} Single seeds disagree, so one seed can mislead you.":
        "{summary}不同的种子给出了相反的答案，只看一个就可能上当。",
    "Suppose that the setting does nothing: this is the null hypothesis. Then the two runs of a "
    "seed could swap their names, A and B. How often would such swaps give a gap as large as ours?":
        "假设改动根本不起作用，这叫零假设。那么同一个种子的两次训练，谁叫 A、谁叫 B 都无所谓。"
        "随意互换名字，差距达到实测值这么大的概率是多少？",
    "B - A, points": "B - A，百分点",
    "number of swaps": "换法的个数",
    "at least as far from 0 as ours": "离 0 至少和实测值一样远",
    "We tried {ways:,} ways to swap, and {far:,} gave a gap at least as far from 0. That share is "
    "the two-sided p-value: {p}. Shuffling all the runs together would give {unpaired}, but that "
    "is the test for runs that share no seeds.":
        "我们试了 {ways:,} 种换法，其中 {far:,} 种的差距按绝对值算不小于实测值。"
        "这个比例就是双侧 p 值：{p}。若把所有结果混在一起打乱，会得到 {unpaired}，"
        "但那种检验适用于两组不共用种子的情形。",
    "p is not the probability that A and B are equal, nor the size of the gap.":
        "p 值不是“两个设置一样好”的概率，也不代表差距的大小。",
    "With {k} seed(s), p is at least 2/{ways}. So this test cannot reach {alpha}, whatever the "
    "results are, and it decides nothing here.":
        "只有 {k} 个种子时，p 最小也是 2/{ways}，无论结果如何都不可能小于 {alpha}。"
        "所以这个检验在这里说明不了问题。",
    "The luck of the seeds rarely gives such a gap. Since p is below {alpha}, {winner}'s lead on "
    "this test set is significant.":
        "单凭种子的运气，很少出现这么大的差距。p 小于 {alpha}，{winner} "
        "在这个测试集上的领先是显著的。",
    "p is not below {alpha}. For this test, that is not enough evidence of a difference. It does "
    "not show that the two settings are the same.":
        "p 不小于 {alpha}，就这个检验而言证据不足，不能说两者有差别。但这不等于没有差别。",
    "You try {tries} changes that do nothing, and report any with p < {alpha}. What happens?":
        "试 {tries} 个毫无作用的改动，哪个 p < {alpha} 就报告哪个，会怎样？",
    "Each try is significant with a probability of up to {alpha}. If the {tries} tries are "
    "independent, the probability of at least one false finding is up to {chance}. This is the "
    "problem of multiple comparisons. Report all tries, and adjust p for their number (demo 8).":
        "每次尝试都有至多 {alpha} 的概率碰巧显著。如果这 {tries} 次彼此独立，"
        "至少出现一次假阳性的概率可达 {chance}。这就是多重比较问题。试过的都要报告，并按次数校正 "
        "p 值（见演示 8）。",
    "Demo 3. Two trained models: the paired bootstrap":
        "演示 3：两个训练好的模型，用配对自助法来比",
    "Take one trained model of A and one of B. Could another test set change which one is ahead?":
        "取训练好的 A、B 模型各一个。换一个测试集，名次会变吗？",
    "Could these same two settings give a significant win for A, and another for B?":
        "同样这两个设置，会不会一次是 A 显著胜出，另一次却是 B？",
    "only A": "仅 A 对",
    "only B": "仅 B 对",
    "Only the examples on which the models disagree change the gap. With seed {seed}, only A is "
    "right on {a:,}, and only B on {b:,}. For example:":
        "影响差距的只有分歧样本，即一个模型答对、另一个答错的样本。在种子 {seed} 上，只有 A "
        "答对的有 {a:,} 个，只有 B 答对的有 {b:,} 个，例如：",
    "number of resamples": "重抽的次数",
    "outside the middle {level}": "落在中间 {level} 之外",
    "We resampled the test set {n:,} times, with replacement. The middle {level} of the gaps is "
    "the confidence interval.":
        "我们有放回地重抽了 {n:,} 次测试集。所得的差距里，居中的 {level} 就是置信区间。",
    "It could. The interval is {span}: no model wins.": "有可能。区间是 {span}，分不出胜负。",
    "That is unlikely. The interval is {span}: {who}'s model wins.":
        "不大可能。区间是 {span}，{who} 的模型胜出。",
    "Why not give each model its own interval, and check whether the two overlap?":
        "为什么不给两个模型各算一个区间，再看它们是否重叠？",
    "That check can miss a real difference. The two models' margins add up to {apart}. Pairing "
    "counts only their disagreements, and gives a margin of just {paired}.":
        "那样可能漏掉真实的差别。这两个模型各自区间的半宽加起来有 {apart}；配对比较只看分歧样本，"
        "半宽只有 {paired}。",
    "the first": "第一个",
    "best for B": "对 B 最有利",
    "best for A": "对 A 最有利",
    "seed {seed}, {why}": "种子 {seed}，{why}",
    "{level} interval": "{level} 置信区间",
    "seed | only A | only B | B - A | interval | B not better | winner":
        "种子 | 仅 A 对 | 仅 B 对 | B - A | 置信区间 | B 不占优 | 胜者",
    "The share of resamples with \"B not better\" is small when B is clearly better, much like a "
    "p-value. But a tie is not better either, so identical models give 100%, just as a much worse "
    "B does. So take the winner from the interval.":
        "B 明显更好时，重抽中“B 不占优”的比例就很小，作用类似 p 值。但打平也算“不占优”，"
        "所以两个模型完全相同时，这个比例是 100%；B 远不如 A 时也是如此。因此胜负要看区间。",
    "Yes: the winner depends on the seed.": "会：谁胜取决于种子。",
    "Not with the seeds in this table.": "在表里这几个种子上没有出现这种情况。",
    "{answer} The bootstrap does not see the luck of training. So it compares two trained models, "
    "and not two settings.":
        "{answer}自助法看不到训练时的运气，所以它比的是两个训练好的模型，不是两个设置。",
    "Demo 4. Reproducibility": "演示 4：可复现性",
    "We train A again with seed {seed}. Will the weights be close, or identical? And what if only "
    "the order of the data changes?":
        "用种子 {seed} 把 A 再训练一次，权重是差不多，还是完全一样？如果只换数据的顺序呢？",
    "first run": "第一次",
    "same seed again": "同一种子再来",
    "other data order": "换个数据顺序",
    " | fingerprint | accuracy": " | 指纹 | 准确率",
    "A fingerprint is a hash (SHA-256) of the weights. One changed bit changes it.":
        "指纹是权重的哈希值（SHA-256）。权重哪怕只变一位，指纹也会变。",
    "The same seed gave different weights. Look for a source of randomness that the seed does not "
    "control.":
        "同一个种子却得到了不同的权重。请查找不受种子控制的随机性。",
    "The same seed gave the same weights, bit for bit. So did the other data order, which means "
    "that nothing varied. Either `train_one` ignores `order_seed`, or there is too little data to "
    "reorder.":
        "同一个种子，得到了逐位相同的权重。换了数据顺序，权重仍然相同，说明其实什么也没变。要么 "
        "`train_one` 没有用到 `order_seed`，要么数据太少，没有顺序可换。",
    "The same seed gave the same weights, bit for bit. Another data order gave other weights, and "
    "changed the accuracy by {gap}. So a run that you can repeat may still be a lucky one.":
        "同一个种子，得到了逐位相同的权重。换个数据顺序，权重就不同了，准确率变了 {gap}。"
        "所以能复现的结果，照样可能是运气。",
    "What would someone else need in order to repeat this?": "别人要复现这个结果，需要知道什么？",
    "Keep such a record with every result. Other CPUs, other library versions and GPUs may give "
    "other results: https://pytorch.org/docs/stable/notes/randomness.html":
        "每个结果都附上这样一份记录。换了 CPU 或库的版本，或者改用 GPU，结果都可能不同："
        "https://pytorch.org/docs/stable/notes/randomness.html",
    "What to put in the report": "报告里该怎么写",
    "A p-value says nothing about size. How large could the true gap be?":
        "p 值说明不了差距的大小。真实的差距可能有多大？",
    "one seed": "一个种子",
    "Each seed gives one gap. We put demo 1's interval around the mean of the gaps:":
        "每个种子给出一个差距。照演示 1 的办法，给这些差距的均值加上置信区间：",
    "The test set changes one accuracy by about {error} (demo 1). But A and B take the same test, "
    "so an easy or a hard one moves both alike. Also, the SD above already contains some test-set "
    "luck, so it tends to be larger on a small test set. Demo 7 estimates what is still missing: "
    "here, the test set adds {extra} on each side.":
        "换测试集，单个准确率大约变动 {error}（演示 1）。但 A 和 B 用的是同一个测试集，"
        "题目偏难或偏易，两者一起升降。而且，上面的标准差已经包含了一部分测试集的运气，"
        "所以测试集越小，它往往越大。"
        "还没算进去的部分，用演示 7 的办法估计：这里，区间两端各再加宽 {extra}。",
    "B may be anywhere from {low} to {high}. That is the {level} confidence interval, {span}.":
        "真实的差距可能在“B {low}”到“B {high}”之间。这就是 {level} 置信区间：{span}。",
    "{size} worse than A": "比 A 低 {size}",
    "{size} better than A": "比 A 高 {size}",
    "Which p goes in the report, and what may we claim?": "报告里写哪个 p 值？可以下什么结论？",
    "Checking whether that interval contains zero is called the paired t test, and it gives {p}. "
    "It asks the same question as demo 2's permutation test ({permutation_p}), but it assumes a "
    "bell curve. We always report the t test, because it also gives the size of the gap, and "
    "counts the luck of the test set.":
        "看这个区间是否含零，就叫配对 t 检验，它给出 {p}。"
        "它和演示 2 的置换检验（{permutation_p}）问的是同一个问题，只是多了正态分布的假定。"
        "我们一律报告 t 检验，因为它还给出差距的大小，并且计入了测试集的运气。",
    "Every run had the same training set, so the claim holds only for that one. Another training "
    "sample would bring a third kind of luck (demo 6).":
        "每次训练用的都是同一个训练集，所以结论只对它成立。另抽一个训练集，"
        "还会带来第三种运气（见演示 6）。",
    "With this training set, {winner} is better.": "就这个训练集而言，{winner} 更好。",
    "That is not enough evidence that either is better.": "证据不足，不能说哪个更好。",
    "Over {k} seeds ({seeds}) on {n:,} test examples, A scored {a} and B ({change}) {b} (mean ± "
    "SD). B - A is {gap} ({level} confidence interval {span}; two-sided paired t test on seed and "
    "test-set noise, {p}). {finding}":
        "用 {k} 个种子（{seeds}）、{n:,} 个测试样本，A 的准确率为 {a}，B（{change}）为 {b}（均值 "
        "± 标准差）。B - A 为 {gap}（{level} 置信区间 {span}；双侧配对 t 检验，"
        "计入种子和测试集的噪声，{p}）。{finding}",
    "We tried {m} settings against A, and each try gave luck another chance. So B's p alone is "
    "not enough: the report must count them all.":
        "我们拿了 {m} 个设置和 A 比，每试一次，运气就多一次机会。所以只写 B 的 p 值还不够："
        "报告必须把每一次都算上。",
    "Which settings differ from A, once we count all {m} tries?":
        "把 {m} 次尝试都算上，哪些设置和 A 有差别？",
    "Report Holm p, which is the t test's p raised to allow for the number of tries. The smallest "
    "p is multiplied by {m}, the next by {next}, and so on, and none may fall below the one "
    "before. A gap, up or down, is significant if its Holm p is below {alpha}. The intervals are "
    "not adjusted, so one that leaves out zero is not enough.":
        "报告里写 Holm p，即按尝试次数调高后的 t 检验 p 值：最小的 p 乘以 {m}，"
        "次小的乘以 {next}，依此类推；若结果小于前一个，就取前一个的值。"
        "不论比 A 高还是低，Holm p 小于 {alpha} 才算差距显著。"
        "区间未作校正，所以光是区间不含零还不够。",
    "{name} ({change}) is {gap} (Holm {p}).": "{name}（{change}）{gap}（Holm {p}）。",
    "For {names} there is not enough evidence of a gap.":
        "至于 {names}，证据不足，不能说和 A 有差距。",
    "Over {k} seeds ({seeds}) on {n:,} test examples, we compared {m} settings with A (two-sided "
    "paired t tests on seed and test-set noise, with Holm's adjustment). {findings}":
        "用 {k} 个种子（{seeds}）、{n:,} 个测试样本，"
        "我们把 {m} 个设置分别与 A 比较（双侧配对 t 检验，计入种子和测试集的噪声，"
        "并做 Holm 校正）。{findings}",
    "Gap to A, points": "与 A 的差距，百分点",
    " | mean ± SD | gap to A | interval | p | Holm p":
        " | 均值 ± 标准差 | 与 A 之差 | 置信区间 | p | Holm p",
    "Progress, or luck?": "是进步，还是运气？",
    "Vote again. Is the step from 85.1% to 85.9% progress, or luck?":
        "再投一次票：从 85.1% 到 85.9%，是进步，还是运气？",
    "The runs of A differ only in their seed. In {far:,} of {pairs:,} pair(s) of those runs, the "
    "two accuracies are at least {gap} apart.":
        "A 的各次训练只有种子不同，两两相比，{pairs:,} 对里有 {far:,} 对的准确率至少相差 {gap}。",
    "So in this experiment, such a step would be hard to explain by the seed alone. But we know "
    "that only because we ran several seeds.":
        "所以在这个实验里，这样的提升很难单用种子来解释。但正因为跑了多个种子，我们才知道这一点。",
    "Two numbers alone cannot tell progress from luck. Measure the noise first.":
        "光凭两个数字，分不清进步和运气：先测出噪声有多大。",
    # ---- more_demos.py ----
    "Demo 5. A against itself": "演示 5：A 和自己比",
    "These runs differ only in their seed, so neither side of a comparison has the better "
    "setting. How often does a test name a winner anyway?":
        "这些训练只有种子不同，所以比较的双方在设置上没有优劣之分。即便如此，"
        "检验判出胜者的比例会有多高？",
    "bootstrap, 1 run against 1": "自助法，1 次对 1 次",
    "t test, {half} runs against {half}": "t 检验，{half} 次对 {half} 次",
    "alpha, the rate that we accept": "alpha，可接受的比例",
    "Comparisons that name a winner, %": "判出胜者的比较，%",
    "These comparisons share runs, so the rates are only rough estimates.":
        "这些比较用的是同一批训练，彼此并不独立，所以比例只是个大概。",
    "In {share} of the pairs, the bootstrap names a winner between a setting and itself. That is "
    "no fault of the test: it compares two trained models, and those can truly differ. To compare "
    "settings, test across seeds.":
        "同一个设置自己和自己比，自助法却在 {share} 的比较中判出了胜者。这不是检验的错："
        "它评判的是两个训练好的模型，而模型之间确实可以有高下。要评判设置，得跨种子检验。",
    "Here the bootstrap names a winner in {share} of the pairs, so this test set can hardly tell "
    "the runs apart. Even so, the bootstrap compares trained models, and not settings.":
        "这里自助法只在 {share} 的比较中判出胜者：这个测试集很难区分各次训练。即便如此，"
        "它评判的仍是模型，不是设置。",
    "initial weights": "初始权重",
    "data order": "数据顺序",
    "dropout masks": "dropout 掩码",
    "training sample": "训练集抽样",
    "the whole seed": "整个种子",
    "Demo 6. Where does the noise come from?": "演示 6：噪声从哪里来？",
    "Which changes the accuracy most: the initial weights, the data order, the dropout masks, the "
    "training sample or the test set?":
        "初始权重、数据顺序、dropout 掩码、训练集抽样、测试集，哪一个对准确率影响最大？",
    "test set": "测试集",
    "For each row we trained setting {name} {k} times, and varied only what the row names. The "
    "whole seed sets the weights, the order and any masks. The row of the test set comes from "
    "demo 1's formula.":
        "每一行都把设置 {name} 训练 {k} 次，只变动该行所写的因素。“整个种子”同时决定初始权重、"
        "数据顺序和掩码（如果有）。“测试集”一行是用演示 1 的公式算的。",
    "SD of accuracy, points": "准确率的标准差，百分点",
    "An SD from {k} runs is rough: the true one may be {least:.2f} to {most:.2f} times what we "
    "measured. If the seed's {parts} part(s) did not affect each other, the whole seed's SD would "
    "be {summed}. We measured {together}.":
        "{k} 次训练估出的标准差很粗略：真值可能是实测值的 {least:.2f} 到 {most:.2f} 倍。"
        "假如种子所含的 {parts} 个因素互不影响，“整个种子”的标准差应是 {summed}，实测为 "
        "{together}。",
    "The largest single source here is the {top}. But the ranking is uncertain, because its "
    "interval overlaps those of others ({rivals}).":
        "这里影响最大的单个因素是“{top}”，但排名并不确定："
        "它的区间与其他因素（{rivals}）的区间有重叠。",
    "The largest single source here is the {top}, clearly above the others.":
        "这里影响最大的单个因素是“{top}”，明显高于其余各项。",
    "Demo 7. How many seeds do I need?": "演示 7：需要多少个种子？",
    "Every seed gives the same gap, so there is no noise to plan with.":
        "每个种子的差距都一样，没有噪声可供估算。",
    "How much of the test set's noise stays in B - A, however many seeds we run?":
        "不管跑多少个种子，B - A 里还会剩下多少测试集的噪声？",
    "Suppose that B were truly one point better. How many seeds would it take to show it?":
        "假如 B 真的高出一个百分点，要多少个种子才能看出来？",
    "{labs} labs each run our experiment, in a world where B is truly {gap} better. How many find "
    "the gain, and how large do they think it is?":
        "假设 B 真的高出 {gap}，{labs} 个实验室各做一遍我们的实验。有几个能发现这个提升？"
        "他们会以为提升有多大？",
    "Which would narrow the verdict's interval more: twice the seeds, or twice the test data?":
        "想让结论的区间更窄，是种子翻倍管用，还是测试数据翻倍管用？",
    "1. one accuracy (demo 1)": "1. 单个准确率（演示 1）",
    "2. the first seed's gap, on two separate test sets":
        "2. 第一个种子的差距，A、B 各用一个测试集",
    "3. the same gap, on one test set (demo 3)": "3. 同一个差距，共用一个测试集（演示 3）",
    "4. the mean gap, over many seeds": "4. 许多种子的平均差距",
    "the test set's standard error in | points": "测试集带来的标准误 | 百分点",
    "Row 3: on the same test set, an example that both models get right, or both get wrong, adds "
    "nothing to the gap.":
        "第 3 行：用同一个测试集时，两个模型都答对或都答错的样本，对差距没有影响。",
    "Row 4: an example may favour A with one seed, and B with another. Over many seeds, that "
    "averages out. Only the examples that keep favouring one setting are left.":
        "第 4 行：同一个样本，可能在这个种子下对 A 有利，换个种子又对 B 有利。种子多了，"
        "这些就相互抵消，只剩下那些一直偏向某个设置的样本。",
    "The report's interval multiplies each error by its own t, and combines them:":
        "求报告里的区间时，两种误差各乘自己的 t，再求平方和的平方根：",
    "The standard error of B - A is {seeds} from the seeds, and {test_set} from the test set.":
        "B - A 的标准误，来自种子的是 {seeds}，来自测试集的是 {test_set}。",
    "Over our {k} seeds, B - A ({change}) has an SD of {sd}. The test set adds its error of "
    "{error}. If these rough figures are right, the table gives the power: the probability of p < "
    "{alpha}, for each true difference.":
        "在这 {k} 个种子上，B - A（{change}）的标准差是 {sd}；测试集另有 {error}的标准误。"
        "如果这两个粗略的数字无误，下表就是检验功效：真有这么大的差距时，得到 p < {alpha} 的概率。",
    "seeds per setting": "每个设置的种子数",
    "never enough": "多少都不够",
    "seeds for a power of 80%": "功效达到 80% 所需种子数",
    "from the SD alone": "只按标准差算",
    "with the test set's error": "再算上测试集的误差",
    "No number of seeds is enough for one point: that takes a larger test set.":
        "一个百分点的差距，加多少种子都看不出来，得换更大的测试集。",
    "One point takes about {k:,} seeds for each setting.":
        "一个百分点的差距，每个设置约需 {k:,} 个种子。",
    "{answer} Plan for the smallest difference that you care about. Never plan for the one that "
    "you observed, because it includes the luck that you want to rule out.":
        "{answer}规划实验要按你在乎的最小差距，不要按实测的差距：后者恰恰掺着你想排除的运气。",
    "lab {number:2}": "实验室 {number:2}",
    "This is a simulation, with no training. Each lab draws {k} seeds and a test set, with the "
    "noise that we measured. The labs are sorted by the gap that they found. Count the intervals "
    "that miss the true gap. Then count the significant ones, which do not contain zero.":
        "这是模拟，不需要训练。每个实验室各抽 {k} 个种子和一个测试集，噪声的大小取我们的实测值。"
        "实验室按测得的差距从小到大排列。请先数一数有几个区间未覆盖真实差距，再数一数有几个显著，"
        "即区间不含零。",
    "none": "0 个实验室",
    "{n} lab(s) (no. {numbers})": "{n} 个实验室（{numbers} 号）",
    "In the picture, the interval misses the true gap for {drawn}. But {some} labs are few, so we "
    "simulated {labs:,}, and there it misses for {share}. That is what {level} means: such an "
    "interval misses in about {alpha} of the experiments.":
        "图中有 {drawn}的区间未覆盖真实差距。但 {some} 个实验室太少，所以我们模拟了 {labs:,} 个，"
        "其中未覆盖的占 {share}。这就是 {level} 的含义：在约 {alpha} 的实验里，"
        "这样的区间未覆盖真值。",
    "Here it misses less often, because our way to combine two errors is cautious.":
        "这里未覆盖的比例更低，因为我们合并两种误差的方法偏保守。",
    "In the picture, the result is significant for {drawn}. Among all {labs:,} labs, it is for "
    "{share}. That is the power with {k} seeds, which the table above gave by a formula.":
        "图中有 {drawn}得到显著结果；在全部 {labs:,} 个实验室里，这个比例是 {share}。"
        "这就是用 {k} 个种子时的检验功效，前面的表已经用公式算过。",
    "For {n:,} of all those labs, the significant result is a loss.":
        "全部实验室里，有 {n:,} 个得到的是显著的下降。",
    "So most labs find nothing, although the gain is real.":
        "可见，虽然确有提升，大多数实验室却什么也发现不了。",
    "No lab finds the gain.": "没有一个实验室发现这个提升。",
    "A lab finds the gain more easily if its luck makes the gain look larger. So with few seeds, "
    "or a small test set, a significant result tends to overstate the gain.":
        "碰巧把提升测大了的实验室，更容易得到显著结果。所以种子少或测试集小的时候，"
        "显著的结果往往会夸大提升。",
    "With this much power, a significant result hardly overstates the gain.":
        "功效这么高，显著的结果几乎不会夸大提升。",
    "Of all {labs:,} labs, {finders:,} find a significant gain. Those report {reported} on "
    "average, which is {times:.1f} times the truth. {lesson}":
        "全部 {labs:,} 个实验室里，有 {finders:,} 个发现了显著的提升。"
        "它们报告的提升平均为 {reported}，是真值的 {times:.1f} 倍。{lesson}",
    "as it is": "现状",
    "twice the seeds": "种子翻倍",
    "twice the test data": "测试数据翻倍",
    "The verdict's margin, points": "置信区间的半宽，百分点",
    "More test data also steadies each seed's gap, so it can shrink both errors.":
        "测试数据多了，每个种子的差距也更稳定，所以两种误差都可能缩小。",
    "Here the two help about equally.": "这里两者的效果差不多。",
    "Here more seeds help more.": "这里增加种子更管用。",
    "Here more test data helps more.": "这里增加测试数据更管用。",
    "Demo 8. How to find an effect that isn't there": "演示 8：怎样“发现”并不存在的效果",
    "Have you ever reported your best seed, run a few more seeds, or tried many ideas and kept "
    "one? What harm can that do?":
        "你是否报告过自己最好的种子？是否“再多跑几个看看”？是否试过很多点子，只留下一个？"
        "这些做法有什么害处？",
    "as measured on A": "A 的实测值",
    "assumed, as A's runs show no spread": "A 的结果没有波动，这是假定值",
    "We simulate {trials:,} experiments of each kind, with no true difference. All accuracies "
    "come from one bell curve, with an SD of {sd} ({origin}).":
        "每种做法模拟 {trials:,} 次实验，其中没有哪个设置真的更好。准确率都取自同一个正态分布，"
        "标准差为 {sd}（{origin}）。",
    "report the best of {k} seeds": "只报 {k} 个种子里最好的",
    "remedy: report all seeds": "对策：报告全部种子",
    "Apparent gain over the baseline's mean, points": "看上去比基线均值高出多少，百分点",
    "add seeds ({first} to {last}) until p < {alpha}":
        "从 {first} 个种子加到 {last} 个，p < {alpha} 就停",
    "remedy: plan for {last} seeds": "对策：事先定好 {last} 个种子",
    "try {m} variants on one baseline": "拿 {m} 个变体和同一基线比",
    "remedy: Holm's adjustment": "对策：Holm 校正",
    "Experiments that end with a false finding, %": "得出假阳性的实验，%",
    "With no true difference, the best seed gains {gain}, and false findings reach {worst}. With "
    "the remedies they are at most {cured}. Choose the seeds and the comparisons before you look, "
    "and report them all.":
        "明明没有差别，最好的种子却凭空高出 {gain}，假阳性率最高达 {worst}；用了对策，则不超过 "
        "{cured}。跑多少种子、做哪些比较，看结果之前就定好，并且全部报告。",
    "Demo 2's formula gives {formula} for {m} tries, and we found {found}. Why may they differ, "
    "and how does Holm's adjustment help?":
        "试 {m} 次，按演示 2 的公式是 {formula}，这里却是 {found}。两者为什么可能不同？Holm "
        "校正又是怎样起作用的？",
    "The formula is for independent tries. Ours share one baseline, so if it is unlucky, several "
    "look significant together. Holm's adjustment works in both cases: it multiplies the smallest "
    "of the {m} p-values by {m}, the next by {next}, and so on.":
        "那个公式假定各次尝试彼此独立。这里的尝试共用一个基线，基线运气差时，好几个会一起显著。"
        "Holm 校正对两种情况都适用：{m} 个 p 值里，最小的乘以 {m}，次小的乘以 {next}，依此类推。",
    "Demo 9. When do you stop? ({change})": "演示 9：训练到哪一轮停？（{change}）",
    "We train {times} times as long, and test after every epoch. When do the seeds differ most?":
        "把训练延长到原来的 {times} 倍，每轮之后都测一次。种子之间什么时候差别最大？",
    "Would the verdict be the same at every epoch?": "不管停在哪一轮，结论都一样吗？",
    "Why not report each run's best epoch on the test set?":
        "为什么不能挑出每次训练在测试集上最好的一轮来报告？",
    "epoch {i:2}, SD {sd:5.2f}": "第 {i:2} 轮，标准差 {sd:5.2f}",
    "A's seeds differ most after epoch {epoch}, with an SD of {most}. After the last epoch, the "
    "SD is {last}.":
        "A 的各个种子在第 {epoch} 轮后差别最大，标准差为 {most}；到最后一轮是 {last}。",
    "winner": "胜者",
    "A winner has p below {alpha} in a paired t test, after Holm's adjustment for all {n} epochs, "
    "including any that the table does not show. Unlike the test in our report, this test counts "
    "only the luck of the seeds.":
        "胜者须通过配对 t 检验：对全部 {n} 轮（包括表里没有列出的）做 Holm 校正后，"
        "p 仍小于 {alpha}。与报告里用的检验不同，这个检验只计种子的运气。",
    "{who} wins at {n} of the {total} epochs ({which}).":
        "{total} 轮中，{who} 有 {n} 轮胜出（第 {which} 轮）。",
    "At no epoch is there enough evidence for a winner.": "没有哪一轮有足够的证据分出胜负。",
    "{wins} A verdict holds for one number of epochs, so report that number.":
        "{wins}结论只对特定的训练轮数成立，所以要写明轮数。",
    "Neither epoch has a winner, so these runs cannot tell whether the extra epochs change which "
    "setting is better.":
        "起止两轮都分不出胜负，所以无法判断多训练几轮会不会改变两个设置的优劣。",
    "That does not fit the guess: {more} has come no closer to {less}.":
        "这与猜测不符：{more} 没有缩小与 {less} 的差距。",
    "That fits the guess: {more} has improved, and has gained on {less}.":
        "这与猜测相符：{more} 不仅自身有提高，相对 {less} 也有进步。",
    "That does not fit the guess: {more} has not improved. The gap changed only because {less} "
    "got worse.":
        "这与猜测不符：{more} 并没有提高，差距变了只是因为 {less} 变差了。",
    "Demo 2 guessed that the setting with more dropout may only need more epochs. Did it?":
        "演示 2 猜测，dropout 大的一方也许只是需要多训练几轮。是这样吗？",
    "From epoch {usual} to epoch {last}, A's mean goes from {a_then} to {a_now}, and B's from "
    "{b_then} to {b_now}. {answer}":
        "从第 {usual} 轮到第 {last} 轮，A 的均值由 {a_then} 变为 {a_now}，"
        "B 由 {b_then} 变为 {b_now}。{answer}",
    "We cut the test set into smaller sets. On one of them we pick a run's best epoch, and then we "
    "score that epoch on the others. The part of the score that disappears there was luck.":
        "把测试集切成若干小份。在其中一份上挑出某次训练最好的一轮，再用其余各份给这一轮打分。"
        "换了样本就消失的那部分得分，就是运气。",
    "{n:,} example(s)": "{n:,} 个样本",
    "Gain from luck alone, points": "纯靠运气多得的分，百分点",
    "If you pick the best epoch on {n:,} example(s), luck changes its score by {gain} on average. "
    "Choose the epoch on a validation set, and use the test set only once.":
        "在 {n:,} 个样本上挑最好的一轮，运气带来的得分变化平均为 {gain}。轮数要在验证集上选，"
        "测试集只看一次。",
    "Demo 10. The change, or the tuning? ({change})": "演示 10：靠的是改动，还是调参？（{change}）",
    "Many papers tune their own method, but not the baseline. We tune B's learning rate. Does the "
    "verdict then depend on A's learning rate?":
        "不少论文给自己的方法调参，基线却原样照搬。现在我们给 B 调学习率。A 的学习率取多少，"
        "会左右结论吗？",
    "We set aside {n:,} test example(s) as a validation set, and compare on the others. There the "
    "untuned B - A is {untuned}, while the first hour found {whole} on all the examples.":
        "我们留出 {n:,} 个测试样本作验证集，用其余的来比较。在其余样本上，都不调参时 B - A 为 "
        "{untuned}；第一课时用的是全部样本，得到的是 {whole}。",
    "Of the rates {rates}, B does best on the validation set at {lr:g}. We compare that B with A "
    "at each of A's rates. The validation set also chooses one of those for A:":
        "在学习率 {rates} 中，B 取 {lr:g} 时在验证集上表现最好。让这个 B 和各个学习率下的 A 比。"
        "A 的学习率也用验证集选出：",
    "With B tuned, the verdict depends on A's learning rate.":
        "B 调好之后，结论如何，要看 A 的学习率取多少。",
    "With B tuned, the verdict here is the same at each of A's rates.":
        "B 调好之后，这里无论 A 用哪个学习率，结论都一样。",
    "{finding} The fair row is the one that the validation set chose, where B - A is {fair}. Tune "
    "the baseline as carefully as your own method, and say how you did it.":
        "{finding}公平的比较是验证集选中的那一行，B - A 为 {fair}。"
        "给基线调参要和给自己的方法一样用心，并写明是怎么调的。",
    "{lr:g}, its own, chosen": "{lr:g}（原值，被选中）",
    "{lr:g}, its own": "{lr:g}（原值）",
    "{lr:g}, chosen": "{lr:g}（被选中）",
    "A at lr {lr:g}": "A 的 lr 为 {lr:g}",
    "A's lr | B - A | interval | p | winner": "A 的 lr | B - A | 置信区间 | p | 胜者",
    "This hour uses only A and B ({change}), and leaves out {names}.":
        "这一课时只用 A 和 B（{change}），不涉及 {names}。",
    "Seeds and significance: how people fool themselves": "种子与显著性：人是怎样骗过自己的",
    "The first hour measured two kinds of luck. Which were they? And which one does the bootstrap "
    "miss?":
        "第一课时测量了两种运气，是哪两种？自助法漏掉的是哪一种？",
    "One is the seed, and the other is which examples are in the test set. The bootstrap "
    "resamples only the test set, so it misses the seed. Demo 6 adds a third kind: which examples "
    "are in the training set.":
        "一种来自种子，一种来自测试集碰巧抽到哪些样本。自助法只重抽测试集，所以漏掉了种子的运气。"
        "演示 6 还会加上第三种：训练集碰巧抽到哪些样本。",
    "We continue with the first hour's A and B ({change}), on seeds {seeds}.":
        "我们沿用第一课时的 A 和 B（{change}），种子为 {seeds}。",
    # ---- flags.py ----
    "--text-column and --label-column describe a file. Add --data FILE.":
        "--text-column 和 --label-column 须配合 --data FILE 使用。",
    "the file of --data has only one training set. Give --train-seed 0.":
        "--data 的文件只有一个训练集，请用 --train-seed 0。",
    "Seeds and significance: progress, or luck?": "种子与显著性：是进步，还是运气？",
    "change setting A alone. The keys: {keys}": "只改设置 A。可改：{keys}",
    "change setting B alone. A list such as lr=0.01,0.03 makes B, C and so on":
        "只改设置 B。像 lr=0.01,0.03 这样列出多个值，就得到 B、C 等设置",
    "add a further setting, which is A with these changes": "再加一个设置：照搬 A，只做这些改动",
    "runs per setting": "每个设置训练几次",
    "the seeds count up from here": "起始种子，其后依次加 1",
    "training examples": "训练样本数",
    "chooses the training examples": "决定抽到哪些训练样本",
    "test examples": "测试样本数",
    "give only these demos, and wait only for their runs": "只讲这几个演示，只等它们用到的训练",
    "wait for Enter after each question and each screen": "每次提问后、每满一屏，都等待回车",
    "after the demos, answer \"What if?\" from the keyboard":
        "演示结束后，回答从键盘输入的“如果……会怎样？”",
    "processes that train at once": "同时训练的进程数",
    "with --live: each question trains A again too": "配合 --live：每次提问都连 A 一起重新训练",
    "write the runs of every setting as CSV": "把所有设置的各次训练存为 CSV",
    "write a row for each run and test example, as CSV": "把每次训练在每个测试样本上的对错存为 CSV",
    "use your own labelled text": "使用你自己的带标签文本",
    "with --data: a name, or a number from 1": "配合 --data：列名，或从 1 数起的列号",
    # ---- give.py ----
    "This script must be run from its file. In a notebook, open lecture.ipynb.":
        "这个脚本须从文件运行。若使用 Jupyter Notebook，请打开 lecture.ipynb。",
    # ---- inspection.py ----
    "`predictions` must return a mark for each test example: 1 if the model is right, and 0 if it "
    "is wrong. For F1 or a loss, see docs/your-results.md.":
        "`predictions` 须为每个测试样本返回对错：答对为 1，答错为 0。要用 F1 或损失，请看 "
        "docs/your-results.md。",
    # ---- labelled_file.py ----
    "{path} needs four rows or more, each with a text and a label.":
        "{path} 至少要有四行，每行一条文本、一个标签。",
    "Read {n:,} rows from {path}: text in column {text}, labels in column {label}.":
        "从 {path} 读入 {n:,} 行：文本在第 {text} 列，标签在第 {label} 列。",
    "two flags name the same column. Give each its own.": "两个选项指向了同一列，请各指一列。",
    "which column is meant? Add one of: {choices}.": "该用哪一列？请加上其中之一：{choices}。",
    "no text or no label": "缺文本或缺标签",
    "a label that no other row has": "这个标签只出现一次",
    "column {column} lacks its texts. Try --text-column.":
        "第 {column} 列缺少文本，试试 --text-column。",
    "every label is {label}: only one class. Test sets often come with their labels hidden. Try "
    "--label-column.":
        "所有标签都是 {label}，只有一类。公开的测试集常常隐去标签。试试 --label-column。",
    "column {column} needs 2 to {most} classes. Try --label-column.":
        "第 {column} 列须有 2 到 {most} 个类别，试试 --label-column。",
    # ---- live.py ----
    "What if?": "如果……会怎样？",
    "Type a change, such as dropout=0.5, or help. Type quit to end the lecture.":
        "输入一处改动，如 dropout=0.5，或输入“帮助”。输入“退出”则结束。",
    "We abandoned that question. Type another, or quit.":
        "已放弃这个问题。可以再问一个，或输入“退出”。",
    "What if? ": "试试什么？",
    "We repeated A's first run, and got another result. Either something that training reads has "
    "changed, or the seed does not control all of it. So we train A again too.":
        "我们重跑了 A 的第一次训练，结果却不同了。要么训练读取的内容变了，"
        "要么有些随机因素不受种子控制。所以 A 也全部重新训练。",
    "B becomes a copy of A, with just that changed": "B 照搬 A，只改这一处",
    "a try for each value": "每个值各试一次",
    "change setting A alone": "只改设置 A",
    "the same as the flag --seeds 20. It holds from then on": "等同于选项 --seeds 20，此后一直有效",
    "train both settings on another sample": "两个设置都改用另抽的训练集",
    "end the lecture": "结束，也可输入“退出”",
    "the knobs": "超参数",
    "the flags": "选项",
    "{change}: A scored {a} and B {b}. B - A is {gap} points, in the {level} interval {span}. {so}":
        "{change}：A 为 {a}，B 为 {b}。B - A 为 {gap} 个百分点，{level} 置信区间 {span}。{so}",
    "With alpha = {alpha}, the {level} interval is {span}. But we chose that alpha after looking "
    "at results, and that way almost any p can be made significant. So the verdict and the tally "
    "keep {before}, which we chose before.":
        "取 alpha = {alpha}，{level} 置信区间是 {span}。但这个 alpha 是看了结果才选的，照这样做，"
        "几乎任何 p 值都能变得显著。所以结论和汇总表仍用事先定好的 {before}。",
    # ---- options.py ----
    "a list of dicts": "由字典组成的列表",
    "a further setting": "追加的设置",
    "seeds × test size": "种子数 × 测试样本数",
    "{key} is given two values. Keep one.": "{key} 给了两个值，请只留一个。",
    # ---- own_text.py ----
    "Rows per class: {counts}.": "各类的行数：{counts}。",
    "Always giving the commonest label scores {x}.": "一律猜最常见的标签，准确率为 {x}。",
    "We test each text once, which leaves out {n:,} row(s).":
        "相同的文本只测试一次，因此略去了 {n:,} 行。",
    "In {n:,} text(s), only the first {most} tokens count.":
        "有 {n:,} 条文本只取了前 {most} 个词元。",
    "that leaves {train:,} row(s) to train on and {test:,} to test on, which is too few, or one "
    "class only. Add texts, or change --train-size or --test-size.":
        "这样只剩 {train:,} 行用于训练、{test:,} 行用于测试，要么太少，要么只有一类。请补充文本，"
        "或调整 --train-size、--test-size。",
    # ---- progress.py ----
    "Training": "训练中",
    # ---- rare_cases.py ----
    "One run shows no spread, so it supports no claim. Try --seeds 10.":
        "只训练一次看不出波动，什么结论也下不了。试试 --seeds 10。",
    "The settings differ, so perhaps the training never reads the knob that you changed.":
        "两个设置并不相同，也许训练时根本没用到你改的那个超参数。",
    "The runs of A and B are identical, bit for bit, so there is nothing to test.":
        "A 和 B 的训练结果逐位相同，没有什么可检验的。",
    "Every seed gives a gap of {gap}, so there is no t interval. The permutation test gives {p}.":
        "每个种子的差距都是 {gap}，所以没有 t 区间。置换检验给出 {p}。",
    "`train_one` did not call `watch(model)` before training and after each epoch. So nothing "
    "varied between epochs, and there is no curve to show.":
        "`train_one` 没有在训练前和每一轮之后调用 `watch(model)`，所以各轮之间什么也没变，"
        "也就没有曲线可画。",
    "Nothing varied for: {sources}. Those runs are identical, so they are left out. Check that "
    "`train_one` uses `seed`, `order_seed` and `mask_seed`. If it takes all three from `seed`, "
    "then the row of the initial weights includes the others.":
        "这些因素其实没有变动：{sources}。它们的各次训练完全相同，因此不予列出。请检查 "
        "`train_one` 是否用到了 `seed`、`order_seed` 和 `mask_seed`。如果三者都取自 `seed`，"
        "“初始权重”一行就包含了另外两个因素。",
    "Warning: {n:,} run(s) diverged, so that some weights are infinite or NaN. Lower lr.":
        "警告：有 {n:,} 次训练发散，部分权重变成了无穷大或 NaN。请调低 lr。",
    "Warning: every test example has the same label. Raise --test-size.":
        "警告：测试样本的标签全都相同。请调大 --test-size。",
    "Warning: {n:,} run(s) ended near chance, at {bar} or less (the commonest label alone scores "
    "{chance}).":
        "警告：有 {n:,} 次训练接近瞎猜，准确率不超过 {bar}（一律猜最常见的标签就有 {chance}）。",
    "Check what those runs have changed: {knobs}.": "请检查这些训练所改的超参数：{knobs}。",
    "Check the data, and these knobs: {knobs}.": "请检查数据和这些超参数：{knobs}。",
    "With optimizer=adam, weight_decay is an L2 penalty, which can act far more strongly than the "
    "same value in AdamW. Try optimizer=adamw.":
        "optimizer=adam 时，weight_decay 是 L2 惩罚，作用可能比 AdamW 里同样的数值强得多。试试 "
        "optimizer=adamw。",
    "Several things changed at once, so we cannot tell which one caused a gap.":
        "同时改了不止一处，所以无法判断差距是哪一处造成的。",
    "The interval {span} does not contain zero, but it rests on only {n:,} disagreement(s). The "
    "sign test finds that coin tosses could explain them.":
        "区间 {span} 不含零，但它只依据 {n:,} 个分歧样本。按符号检验，"
        "这么少的分歧用抛硬币也解释得了。",
    "A figure here is outside what accuracies from 0% to 100% allow. These runs are too few or "
    "too uneven for a bell curve to describe them.":
        "准确率只能在 0% 到 100% 之间，这里却有数字超出了可能的范围：训练次数太少或结果太悬殊，"
        "正态分布已不适用。",
    "Here the gap would be significant if we counted only the luck of the seeds.":
        "这里如果只算种子的运气，差距就是显著的。",
    "Here the permutation test had too few seeds to decide.": "这里种子太少，置换检验无法判断。",
    "Here the permutation test gives another answer. We keep to the t test, because we chose it "
    "before we saw any p-value.":
        "这里置换检验的答案与此不同。我们仍以 t 检验为准：用哪种检验，是看到 p 值之前就定好的。",
    "For {names}, every seed gives the same gap. So there is no t interval, and p is the "
    "permutation test's.":
        "{names} 与 A 的差距不随种子变化，所以没有 t 区间，p 值取自置换检验。",
    "The runs of {names} are identical to A's, bit for bit.": "{names} 的训练结果与 A 逐位相同。",
    "In {names}, several things changed at once, so we cannot tell which one caused a gap.":
        "{names} 同时改了不止一处，所以无法判断差距是哪一处造成的。",
    # ---- record.py ----
    "commit": "提交",
    "data": "数据",
    "fingerprint {bits}": "指纹 {bits}",
    "versions": "版本",
    "hardware": "硬件",
    "none (the script is not in git)": "无（脚本不在 git 仓库里）",
    "(modified)": "（有改动）",
    "(clean)": "（无改动）",
    # ---- runs.py ----
    "{tag}, {label}": "{tag}（标签为{label}）",
    # ---- saving.py ----
    "two flags would write to the same path. Give each its own.":
        "两个选项会写到同一个路径，请分开。",
    "Saved {path}, which compare_runs.py reads.": "已保存 {path}，可交给 compare_runs.py 读取。",
    # ---- settings.py ----
    "nothing changed": "没有改动",
    "that is over {most} settings to compare with A at once. List fewer.":
        "一次最多拿 {most} 个设置和 A 比，请少列几个。",
    "a setting": "某个设置",
    "{name}: a knob": "{name} 的超参数",
    "a whole number": "整数",
    "a number": "数字",
    # ---- source_files.py ----
    "{name} has changed since it was imported. Restart to use it.":
        "{name} 在导入后被改过，请重启再用。",
    # ---- tally.py ----
    "With this training set, {winner} is better than {loser}.":
        "就这个训练集而言，{winner} 优于 {loser}。",
    "If this were our only try, {who} would win. After {n} tries, it does not.":
        "单看这一次，{who} 会胜出；但已经试了 {n} 次，就不算数了。",
    "try | change | seeds | gap to A | p | Holm p": "序号 | 改动 | 种子 | 与 A 之差 | p | Holm p",
    "Every try gives luck another chance, so Holm p is p raised to allow for the number of tries, "
    "and a winner needs a Holm p below {alpha}.":
        "每试一次，运气就多一次机会，所以 Holm p 按尝试次数把 p 值调高；"
        "Holm p 小于 {alpha} 才算分出胜负。",
    "All that we tried": "我们试过的全部改动",
    "Of {n} tries, {alone} had p below {alpha}. After Holm's adjustment for the number of tries, "
    "{adjusted} did. Report them all.":
        "一共试了 {n} 次，其中 {alone} 次的 p 小于 {alpha}。按尝试次数做 Holm 校正后，"
        "还剩 {adjusted} 次。每一次都要写进报告。",
    "We also chose tries after seeing results, so confirm any winner on new seeds, with "
    "--first-seed.":
        "有些尝试是看了结果才定的，所以胜者还须用 --first-seed 换一批种子来验证。",
    # ---- typed_changes.py ----
    "{word!r} is not a change. Try dropout=0.5, or help.":
        "看不懂 {word!r}。试试 dropout=0.5，或输入“帮助”。",
    # ---- workers.py ----
    "a training process died. Try fewer --jobs, or a smaller model.":
        "有训练进程意外退出。试试调小 --jobs，或缩小模型。",
}
