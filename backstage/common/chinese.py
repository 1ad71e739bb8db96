"""The Chinese of the sentences that both programs use, each under its English template."""

CHINESE = {
    # ---- as_svg.py ----
    "one run": "一次训练",
    "the mean": "均值",
    "a pair": "一对",
    "zero": "零",
    "an interval that misses the true gap": "未覆盖真实差距的区间",
    "a significant estimate: its interval does not contain zero": "显著的估计值：区间不含零",
    "the estimate": "估计值",
    "the true gap": "真实差距",
    "observed": "实测值",
    "no gap": "零差距",
    "epoch": "轮次",
    "{name}: the mean, and a thin line for each run": "{name}：粗线为均值，细线为各次训练",
    # ---- cells.py ----
    "there is no single {name!r}. Use one of: {names}.": "{name!r} 不存在或不唯一。可选：{names}。",
    # ---- command_line.py ----
    "{message}. See --help.": "{message}。用法见 --help。",
    "English or Chinese": "英文或中文",
    "the significance level; the intervals follow it": "显著性水平，区间的置信水平随之而定",
    "also write a web page, and its figures as SVG": "另存一份网页，图存为 SVG",
    "the encoding of your files (utf-8)": "文件的编码（默认 utf-8）",
    "a number from {low:,} to {high:,}": "从 {low:,} 到 {high:,} 的数",
    "a whole number from {low:,} to {high:,}": "从 {low:,} 到 {high:,} 的整数",
    "{name} must be {allowed}, not {x!r}.": "“{name}”须为{allowed}，不能是 {x!r}。",
    "one of {choices}": "下列之一：{choices}",
    "Error: {text}": "错误：{text}",
    "out of memory. Use less data.": "内存不足，请减少数据。",
    "Stopped.": "已停止。",
    # ---- csv_files.py ----
    "{path} is Markdown or LaTeX. Put commas between the cells.":
        "{path} 是 Markdown 或 LaTeX，请改用逗号分隔。",
    "a title or a comment": "标题或注释",
    "the header again": "重复的表头",
    "this is another header. Keep one, or give each table a file of its own.":
        "出现了另一个表头。请只留一个，或每张表各存一个文件。",
    "a quote is not closed. Close it, or leave it out.": "引号没有闭合，请补上或删去。",
    "full-width commas separate the cells. Use plain ones.": "单元格之间用了全角逗号，请改成半角。",
    "too many cells. Quote any cell that holds {mark!r}.":
        "单元格太多。含 {mark!r} 的单元格要加引号。",
    "separate the cells with plain commas, tabs or semicolons.":
        "请用半角逗号、制表符或分号分隔单元格。",
    # ---- handout.py ----
    "Wrote the handout {path}, with {n} figure(s).": "讲义已写入 {path}，含 {n} 幅图。",
    "--handout needs matplotlib for its figures. Install that with pip.":
        "--handout 画图需要 matplotlib，请用 pip 安装。",
    # ---- input_files.py ----
    "cannot read {path} ({why}).": "无法读取 {path}（{why}）。",
    "{path} is a workbook. Save it as CSV.": "{path} 是工作簿，请另存为 CSV。",
    "{path} is a NumPy array. Save it as CSV, with a header.":
        "{path} 是 NumPy 数组，请另存为带表头的 CSV。",
    "{path} is too large: the limits are {megabytes:,} MB, {lines:,} lines and {cells:,} cells. "
    "Keep only the rows that you need.":
        "{path} 太大：上限是 {megabytes:,} MB、{lines:,} 行、{cells:,} 个单元格。"
        "请只保留要用的行。",
    "{path} is not {name} text. Save it again, or name its encoding with --encoding, such as gbk "
    "or utf-16.":
        "{path} 不是 {name} 编码的文本。请重新保存，或用 --encoding 指明编码，如 gbk、utf-16。",
    "{path}, line {line}: {problem}": "{path} 第 {line} 行：{problem}",
    "Left out {path}, line {lines}: {why}.": "已略去部分数据（{path} 行号 {lines}）：{why}。",
    # ---- json_files.py ----
    "an object has the same key twice. Rename one.": "对象里有重复的键，请改名。",
    "this is not valid JSON. Correct it.": "不是合法的 JSON，请修正。",
    "the objects in the list {name!r} share almost no keys. Give all the same keys.":
        "列表 {name!r} 里的各个对象几乎没有相同的键。请让它们使用相同的键。",
    "{path} has over {most:,} fields. Save a row for each score or text, with the same keys in "
    "every row.":
        "{path} 的字段超过 {most:,} 个。请把每个分数或每条文本存为一行，各行用相同的键。",
    "Not read from {path}, as few rows have them: {names}.":
        "{path} 里的这些字段只有很少几行才有，未予读取：{names}。",
    "the keys are nested over {most} deep. Flatten them.": "键的嵌套超过 {most} 层，请展平。",
    # ---- output_files.py ----
    "cannot write {path} ({why}). Choose another.": "无法写入 {path}（{why}），请换个位置。",
    "another program is still writing {path}. End it, or choose another name.":
        "另一个程序还在写 {path}。请先结束它，或换个名字。",
    "{path} was not written by this program, so it stays. Choose another name.":
        "{path} 不是本程序生成的，因此不予覆盖。请换个名字。",
    "The earlier {path} was different, and is kept as {kept}.":
        "原有的 {path} 内容不同，已另存为 {kept}。",
    # ---- plots.py ----
    "({axis}. {key})": "（{axis}。{key}）",
    "o {one}": "o 为{one}",
    "{digits} that many in one place": "{digits} 为重叠的点数",
    "# ten or more in one place": "# 为至少十个点重叠",
    "^ the mean": "^ 为均值",
    "[--] {meaning}, | zero": "[--] 为 {meaning}，| 为零",
    ": the true gap": ": 为真实差距",
    "--- from {name}'s lowest run to its highest, o the mean":
        "--- 为 {name} 从最低到最高的范围，o 为均值",
    # ---- terminal.py ----
    "[Enter to go on]": "[按回车继续]",
    "cannot write the output ({cause}).": "无法输出（{cause}）。",
    # ---- words.py ----
    ", ": "、",
    "{some} and {more:,} more": "{some} 及另外 {more:,} 项",
    "{number} points": "{number} 个百分点",
}
