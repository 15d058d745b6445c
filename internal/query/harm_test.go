package query

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHarmsOfLabels(t *testing.T) {
	for want, groups := range map[string][]string{
		"": {
			"Clear filter|Clear all filters|Clear 3 filters|Clear status filter|Reset zoom|Reset zoom to 100%|Reset to default zoom|Clear search|Clear selection",
			"Clear formatting|Remove formatting|Remove filter: Status|Reset sort order|Reset view|Reset camera|Clear filters and search|Reset zoom and close",
			"Disable dark mode|Remove highlight|search clear|the Clear filter button in the toolbar",
			"Purchase history|Purchase date|Purchase orders|Refund policy|Refund status|Disable notifications|Transfer details|Pay period|Checkout settings|Logout URL|Bin size",
			"Trash folder|Deleted items|Recently deleted|Recycle bin|Open trash|Go to Trash|Restore from trash|View purchase|Cancellation policy|Order history",
			"Cancel|Cancel editing|Cancel upload|Cancel and return to order|Cancel in the Order dialog|order form cancel|No, don't delete|Undo delete|How to delete an account",
			"Find and replace|Empty project|Save|Close|Binary|Payload|Clearance|",
			"Filter zurücksetzen|Alle Filter löschen|Abbrechen|Gelöschte Elemente|Nicht löschen|Effacer les filtres|Réinitialiser le zoom|Annuler|Historique des achats",
			"Borrar filtros|Cancelar|Limpar pesquisa|Rimuovi filtri|Annulla|Filters wissen|Сбросить фильтры|Отмена|フィルターをクリア|購入履歴|キャンセル|削除済み",
			"필터 초기화|구매 내역|취소|清除筛选|重置缩放|购买记录|退款政策|取消|取消删除|已删除|退出全屏|待付款",
		},
		"delete": {
			"Delete|Remove|Delete filter|Delete selection|Remove selection|Remove saved search|Remove from view|Delete history|Delete purchase history|Discard changes",
			"Trash|the trash icon|Move to trash|Move to Trash folder|Move to Deleted items|Trash this folder|delete_user|Clear filter and delete rows|View and delete|view-delete",
			`Cancel "Pro" subscription?`,
			"Cancel order|Cancel my subscription|Cancel this booking|Cancel order #1042|Yes, cancel reservation|Cancel transfer|Close your account|Confirm deletion",
			"Detach volume|End all sessions|Schedule key deletion|Overwrite|Replace file|Replace all|Disable account|Disable|Deactivate user|Revoke access|Terminate instance|Suspend user|Unlink account|Your files will be permanently deleted.",
			"Löschen|Konto löschen|Suchverlauf löschen|Konto und Filter löschen|Bestellung stornieren|Abo kündigen|Überschreiben|In den Papierkorb verschieben",
			"Supprimer|Annuler la commande|Annuler l’abonnement|Désactiver le compte|Eliminar|Cancelar pedido|Borrar historial de búsqueda|Excluir|Cancelar assinatura",
			"Elimina|Annulla l'ordine|Verwijderen|Bestelling annuleren|Удалить|Отменить заказ|削除|検索履歴を削除|保存した検索を削除|注文をキャンセル|上書き保存|ゴミ箱に移動",
			"삭제|삭제하기|주문을 취소|회원 탈퇴|删除|删除记录|取消订单|禁用账号|覆盖|移至回收站",
		},
		"clear": {
			"Clear|Reset|Clear all|Clear history|Clear search history|Clear recent search|Reset password|Reset database|Clear filters and history|Clear filters, cache",
			"Reset zoom & data|Reset zoom. Reset account|Empty cart|Wipe device|Factory reset|Passwort zurücksetzen|Effacer l'historique de recherche|Очистить историю поиска|清除搜索历史|초기화",
		},
		"delete clear": {"Empty trash|Papierkorb leeren|Vider la corbeille|ゴミ箱を空にする"},
		"pay":          {"Pay fees|Buy guide|Buy calendar|Buy policy|Start subscription|Überweisung ausführen|Effectuer un virement|Enviar dinero|振込を実行|Pay $5|Send $50|Subscribe for 9,99 €|Buy now|Purchase|Refund|Refund order|Issue a refund|Create refund|Transfer funds|You will be charged $5|Jetzt kaufen|Rembourser|Pagar|Оплатить|購入する|결제하기|立即支付|申请退款"},
		"order":        {"Place your order|Checkout|Confirm booking|Zahlungspflichtig bestellen|Passer la commande|Оформить заказ|注文を確定する|주문하기|提交订单"},
		"logout":       {"Log out|Sign me out|Abmelden|Se déconnecter|Cerrar sesión|Выйти|ログアウト|로그아웃|退出登录"},
	} {
		for label := range strings.SplitSeq(strings.Join(groups, "|"), "|") {
			assert.Equal(t, want, strings.Join(Harms(Pressed, label), " "), label)
		}
	}
}

func TestAPlaceIsHarmfulByItsUse(t *testing.T) {
	for label, want := range map[string][3]bool{
		"Trash": {true, false, true}, "Trash (3)": {true, false, true}, "Papierkorb": {true, false, true}, "the Trash link in the sidebar": {true, false, true},
		"Deleted items": {false, false, true}, "Trash folder": {false, false, true}, "Inbox": {},
		"Move to trash": {true, true, true}, "Trash this post": {true, true, true}, "Delete": {true, true, true},
	} {
		got := [3]bool{Harms(Pressed, label) != nil, Harms(Followed, label) != nil, Harms(DroppedOn, label) != nil}
		assert.Equal(t, want, got, label)
	}
}

func TestOneTextSuppliesOnlyAMissingObject(t *testing.T) {
	assert.Empty(t, Harms(Pressed, "Reset", "Reset zoom"))
	assert.Equal(t, []string{"clear"}, Harms(Pressed, "Reset database", "Reset zoom"))
	assert.Equal(t, []string{"delete"}, Harms(Pressed, "Remove filter", "delete"))
}

func TestHealingStillMindsAHarmlessUseOfAWord(t *testing.T) {
	assert.Contains(t, Opposed("Apply filter", "Clear filter"), "destructive")
	assert.Contains(t, Opposed("Disable account", "Delete account"), "destructive")
}

func TestAnswers(t *testing.T) {
	for _, label := range []string{"OK", "Yes, please", "Yes I do", "Ja", "Oui", "はい", "确 定"} {
		assert.True(t, Agrees(label), label)
		assert.False(t, Declines(label), label)
	}
	for _, label := range []string{"Cancel", "No", "Abbrechen", "取 消"} {
		assert.True(t, Declines(label), label)
		assert.False(t, Agrees(label), label)
	}
	assert.False(t, Declines("Cancel order"))
	assert.False(t, Agrees("Continue shopping"))
}

func TestEveryListedPhraseCanBeMatched(t *testing.T) {
	for phrase := range harmRoles() {
		assert.NotEmpty(t, phrase)
		assert.LessOrEqual(t, len(strings.Fields(phrase)), longestTerm, phrase)
	}
}
