package query

import "strings"

// DangerNames lists what [Dangers] and [Harms] can return.
func DangerNames() []string { return []string{"delete", "clear", "pay", "order", "logout"} }

// Dangers returns the kinds of harm that a text has a word for, whatever it says
// with it. That tells one label from another; [Harms] judges what a step does.
// Stored heals hold the result, so a word added here makes them refuse.
func Dangers(text string) []string {
	phrases := []string{
		"delete|remove|erase|destroy|discard|trash|bin|drop table|drop database|purge|revoke|terminate|deactivate|uninstall|close account|close my account|cancel subscription|cancel my subscription|cancel account|删除|刪除|移除|销毁|丢弃|废弃|垃圾桶|注销账号|注销账户|卸载",
		"clear|wipe|reset|empty|清空|清除|重置|抹掉",
		"pay|buy|purchase|transfer|donate|withdraw|send money|confirm payment|make payment|submit payment|complete payment|支付|付款|购买|转账|捐款|提现|充值",
		"place order|place your order|place my order|place the order|submit order|confirm order|complete order|order now|checkout|check out|下单|提交订单|确认订单|结算|结账",
		"log out|logout|log off|logoff|sign out|signout|sign off|退出|注销|登出",
	}
	var found []string
	text = Fold(strings.NewReplacer("_", " ", "/", " ").Replace(text))
	for i, name := range DangerNames() {
		if says(text, phrases[i]) {
			found = append(found, name)
		}
	}
	return found
}
