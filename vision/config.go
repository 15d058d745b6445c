package vision

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"time"
)

const hidden = "[hidden]"

// Config says which model to call, and where. Printing it, logging it or
// encoding it as JSON shows no key, credentials in BaseURL or ExtraBody.
type Config struct {
	// Model is the server's name for the model; on Azure, the deployment's.
	Model string
	// BaseURL is the server's address. The scheme and the usual path, such as
	// /v1, may be left out. Empty means OpenAI, as the OPENAI_ variables set it.
	BaseURL string
	// APIKey defaults to OPENAI_API_KEY, but only if BaseURL is empty.
	APIKey string
	// Dialect selects the request parameters. Empty means by Model's name.
	Dialect string
	// Timeout bounds one call with its retries. Zero means 30 seconds.
	Timeout time.Duration
	// Thinking is "off", or an effort: "low", "medium" or "high". Empty or "auto"
	// means off in the qwen3 dialect, and the server's default in the others.
	Thinking string
	// MaxReplyTokens caps one reply, thinking included. Zero means by dialect.
	MaxReplyTokens int
	// ExtraBody is a JSON object whose fields are added to every request. They
	// replace fields of the same name, and a null removes one.
	ExtraBody string
}

// shownConfig is a Config without its methods and its secrets.
type shownConfig Config

func (c Config) shown() shownConfig {
	if c.APIKey != "" {
		c.APIKey = hidden
	}
	if c.ExtraBody != "" {
		c.ExtraBody = hidden
	}
	if c.BaseURL != "" {
		u, err := parseAddress(c.BaseURL)
		if c.BaseURL = hidden; err == nil {
			c.BaseURL = bare(u)
		}
	}
	return shownConfig(c)
}

// Format implements [fmt.Formatter], leaving out secrets.
func (c Config) Format(f fmt.State, verb rune) { fmt.Fprintf(f, fmt.FormatString(f, verb), c.shown()) }

// MarshalJSON implements [json.Marshaler], leaving out secrets.
func (c Config) MarshalJSON() ([]byte, error) { return json.Marshal(c.shown()) }

// parseAddress reads a base URL as people type it. Its error does not quote
// the address, which may hold a password.
func parseAddress(address string) (*url.URL, error) {
	address = strings.Trim(address, " \t\r\n\"'")
	if !strings.Contains(address, "://") {
		address = "//" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || !slices.Contains([]string{"", "http", "https"}, u.Scheme) ||
		strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") { // a password with an unescaped / ? or #
		return nil, errors.New("the model's base URL is not an HTTP address; give one like http://localhost:11434/v1")
	}
	if u.Scheme == "" {
		u.Scheme = "https"
		local := !strings.Contains(u.Hostname(), ".") || net.ParseIP(u.Hostname()) != nil
		if u.Port() != "443" && (local || u.Port() != "") {
			u.Scheme = "http"
		}
	}
	u.Path = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/chat/completions")
	return u, nil
}

// bare returns u without the parts that can hold credentials.
func bare(u *url.URL) string {
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

// usualBase returns where the server at u most likely has its OpenAI routes.
func usualBase(u *url.URL) string {
	base := *u
	switch host := u.Hostname(); {
	case !slices.Contains([]string{"", "/api", "/api/chat", "/api/generate", "/openai"}, u.Path):
	case isAzure(u) || u.Path == "/openai":
		base.Path = "/openai/v1"
	case host == "openrouter.ai":
		base.Path = "/api/v1"
	case host == "generativelanguage.googleapis.com":
		base.Path = "/v1beta/openai"
	default:
		base.Path = "/v1"
	}
	return bare(&base)
}

func isAzure(u *url.URL) bool {
	return strings.HasSuffix(u.Hostname(), ".azure.com") || u.Query().Has("api-version") ||
		strings.HasPrefix(u.Path, "/openai/deployments/")
}

func basicAuth(user *url.Userinfo) string {
	password, _ := user.Password()
	return base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
}

// The length in bytes of the shortest secret that is hidden. A dummy key such as "none" may be a word of a true reply.
const hiddenInError, hiddenInReply = 3, 12

// hider returns a function that takes out of a text the keys and the
// credentials in u, except those shorter than minLen bytes.
func hider(keys []string, u *url.URL, minLen int) func(string) string {
	secrets := slices.Clone(keys)
	if u.User != nil {
		password, _ := u.User.Password()
		secrets = append(secrets, cmp.Or(password, u.User.Username()), basicAuth(u.User))
	}
	for name, values := range u.Query() {
		if name != "api-version" {
			secrets = append(secrets, values...)
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) }) // one may start with another
	var pairs []string
	for _, s := range secrets {
		if len(s) >= minLen {
			pairs = append(pairs, s, hidden, url.QueryEscape(s), hidden, strings.ReplaceAll(s, "/", `\/`), hidden)
		}
	}
	return strings.NewReplacer(pairs...).Replace
}
