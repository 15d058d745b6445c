package query

import (
	"slices"
	"strconv"
	"strings"
)

// The vocabulary, in folded form.
const (
	articles = "the|a|an|那个|这个"
	// clickVerbs may open any description. The others also open labels ("Select
	// all", "Press kit"), so they count only before an article or a quote.
	clickVerbs = "click|click on|please click|tap|tap on|double click|double click on|right click|right click on|hover over|点击|单击|双击|请点击|点一下|按下"
	otherVerbs = "press|hit|select|choose|pick|find|open|hover|选择|打开|点"
	// namers stand between a kind and its label.
	namers = "labelled|labeled|named|called|titled|saying|reading|marked|that says|that reads|which says|which reads|with text|with the text|with label|with the label|with placeholder|with the placeholder"
	// holders stand between a container and something in it.
	holders       = "of|for|with|containing|that contains|that has"
	chineseNamers = "名为|名叫|写着|写有|标有|标着|标题为|显示|包含|含有"
	// commands followed by a kind word are a label: "Delete node", "New tab".
	commands = "add|new|create|insert|delete|remove|copy|paste|duplicate|close|edit|rename|move|hide|show|clear|reset|save|submit|export|next|previous|select|merge|split|添加|新增|新建|插入|删除|复制|关闭|编辑|导出|保存|清空"
	// things are what an app calls its items. They also end labels ("Cancel
	// event"), so they name a kind only in "the Standup event".
	things = "event|appointment|meeting|task|ticket|seat|room|layer|folder|file|track|category"
	// afterFirst follow "first" or "last" as part of a name.
	afterFirst = "name|page|login|seen|modified|updated|day|week|month|quarter|year"

	colours = "red|orange|yellow|green|blue|purple|violet|pink|brown|black|white|grey|gray|teal|cyan|magenta|gold|golden|silver|dark|light|coloured|colored|" +
		"highlighted|selected|active|greyed|grayed|红色|橙色|黄色|绿色|蓝色|紫色|粉色|棕色|黑色|白色|灰色|青色|金色|色的|高亮|选中的"
	looks = "round|circular|square|circle|triangle|rectangle|diamond|star|ellipse|oval|hexagon|cube|ball|sphere|cone|cylinder|ring|object|thing|" +
		"bold|dashed|shaped|symbol|logo|圆形|方形|三角形|菱形|星形|立方体|球体|方块"
	comparisons = "biggest|largest|smallest|tallest|shortest|highest|lowest|longest|widest|narrowest|nearest|closest|farthest|cheapest|newest|oldest|latest|darkest|brightest|" +
		"bigger|larger|smaller|taller|shorter|higher|lower|upper|big|large|small|tiny|most|least|other|leftmost|rightmost|topmost|bottommost|" +
		"left|right|top|bottom|middle|center|centre|corner|that|which|whose|where|whether|between|with the|with a|connected|pointing|after the|before the|" +
		"最大|最小|最高|最低|最长|最短|最左|最右|最上|最下|最近|最新|中间|之间|指向|左上|右上|左下|右下|左边|右边|左侧|右侧"
)

// kindWords gives the words for each kind.
var kindWords = [...]struct {
	kind  Kind
	words string
}{
	{Button, "button|btn|push button|toolbar button|icon button|toggle button|menu button|按钮|按键"},
	{Link, "link|hyperlink|链接"},
	{Tab, "tab|标签页|选项卡|页签"},
	{MenuItem, "menu item|menuitem|menu entry|menu option|菜单项"},
	{Option, "option|选项"},
	{Item, "item|entry|list item|tree item|legend entry|legend item|条目|列表项|图例项"},
	{Text, "label|text|tag|caption|message|axis label|edge label|tick label|badge|chip|word|标签|文字|文本"},
	{Heading, "heading|title|标题"},
	{Header, "header|column header|row header|column heading|表头|列头|列标题|页眉"},
	{Cell, "cell|grid cell|table cell|单元格"},
	{Node, "node|step|box|shape|block|tile|节点|步骤|方框"},
	{Field, "field|input|input field|text field|text input|input box|text box|textbox|text area|textarea|searchbox|spinbutton|输入框|文本框|字段|输入栏|框"},
	{Checkbox, "checkbox|check box|tick box|复选框|勾选框|多选框"},
	{Radio, "radio|radio button|radio option|单选框|单选按钮"},
	{Switch, "switch|toggle|toggle switch|开关"},
	{Dropdown, "dropdown|drop down|dropdown list|dropdown menu|select|select box|combobox|combo box|listbox|picker|下拉框|下拉列表|下拉菜单|选择框"},
	{Slider, "slider|滑块"},
	{Icon, "icon|图标"},
	{Image, "image|picture|photo|thumbnail|avatar|图片|头像"},
	{Tool, "tool|工具"},
	{Canvas, "canvas|drawing area|画布"},
	{Mark, "bar|slice|dot|arrow|handle|line|curve|series|point|edge|marker|swatch|柱子|箭头|扇区|曲线"},
	{Row, "row|table row|行|那一行|这一行|那行|这行|一行|所在行|所在的行"},
	{Column, "column|列|那一列|这一列|那列|这列|一列|所在列|所在的列"},
	{Dialog, "dialog|dialogue|dialog box|modal|popup|pop up|window|对话框|弹窗|窗口"},
	{Panel, "panel|section|card|group|cluster|area|pane|region|chart|fieldset|面板|区域|卡片|分组|图表"},
	{Form, "form|表单"},
	{List, "list|palette|列表"},
	{Menu, "menu|menu bar|navigation|navigation bar|nav|navbar|sidebar|side bar|菜单|菜单栏|导航|导航栏|侧边栏"},
	{Popup, "context menu|popup menu|右键菜单"},
	{Toolbar, "toolbar|tool bar|工具栏"},
	{Table, "table|grid|表格"},
	{Frame, "frame|iframe"},
	{Footer, "footer|页脚"},
	{Legend, "legend|图例"},
	{Axis, "axis|x axis|y axis|坐标轴|x轴|y轴|横轴|纵轴"},
}

func kindOf(phrase string) (Kind, bool) {
	for _, k := range kindWords {
		if listed(k.words, phrase) {
			return k.kind, true
		}
	}
	return "", false
}

// relationWords gives the words that follow the target in English, and those
// that come before it in Chinese.
var relationWords = [...]struct {
	relation         Relation
	english, chinese string
}{
	{In, "in|inside|inside of|within|on|from|at", "里的|中的|内的|里面的|上的|里|中"},
	{Of, "of|for", "的|对应的"},
	{Near, "next to|beside|near", "旁边的|旁的"},
	{Below, "under|below|beneath|underneath", "下面的|下方的|下的"},
	{Above, "above", "上面的|上方的"},
	{LeftOf, "left of|to the left of", "左边的|左侧的"},
	{RightOf, "right of|to the right of", "右边的|右侧的"},
}

func englishRelation(phrase string) (Relation, bool) {
	for _, r := range relationWords {
		if listed(r.english, phrase) {
			return r.relation, true
		}
	}
	return "", false
}

func chineseRelation(phrase string) (Relation, bool) {
	for _, r := range relationWords {
		if listed(r.chinese, phrase) {
			return r.relation, true
		}
	}
	return "", false
}

func sideOf(phrase string) (Side, bool) {
	for side, words := range map[Side]string{
		{X: -1}: "left|left hand|leftmost|左侧|左边|最左边", {X: 1}: "right|right hand|rightmost|右侧|右边|最右边",
		{Y: -1}: "top|upper|topmost|顶部|上方|最上面", {Y: 1}: "bottom|lower|bottommost|底部|下方|最下面",
	} {
		if listed(words, phrase) {
			return side, true
		}
	}
	return Side{}, false
}

// orderOf reads "second", "2nd", "last", "第二个" and "最后一个".
func orderOf(phrase string) (int, bool) {
	if listed("last|最后|最后一|最后一个", phrase) {
		return -1, true
	}
	if i := slices.Index(strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"), phrase); i >= 0 {
		return i + 1, true
	}
	number, ok := strings.CutPrefix(strings.TrimSuffix(phrase, "个"), "第")
	if n := len(phrase) - 2; !ok && n > 0 && listed("st|nd|rd|th", phrase[n:]) {
		number, ok = phrase[:n], true
	}
	if !ok {
		return 0, false
	}
	n, err := strconv.Atoi(number)
	if err != nil {
		n = chineseNumber(number)
	}
	return n, n > 0
}

// chineseNumber reads 1 to 99, and returns 0 for anything else.
func chineseNumber(s string) int {
	digit := func(s string) int { return slices.Index(strings.Split("一二三四五六七八九", ""), s) + 1 }
	tens, units, ok := strings.Cut(s, "十")
	if !ok {
		return digit(s)
	}
	if tens != "" && digit(tens) == 0 || units != "" && digit(units) == 0 {
		return 0
	}
	return 10*max(digit(tens), 1) + digit(units)
}
