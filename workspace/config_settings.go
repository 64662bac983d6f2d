package workspace

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// A setting is one key of config.yaml. It has either set, or list if it takes many values.
type setting struct {
	key      string
	variable string // its name in the environment and in .env, if it has one
	set      func(value string) error
	list     *[]string
}

func (c *Config) settings() []setting {
	return []setting{
		{key: "llm.base_url", variable: "LLM_BASE_URL", set: baseURL(&c.LLM.BaseURL)},
		{key: "llm.api_key", variable: "LLM_API_KEY", set: apiKey(&c.LLM.APIKey)},
		{key: "llm.model", variable: "LLM_MODEL", set: anyText(&c.LLM.Model)},
		{key: "llm.language", set: anyText(&c.LLM.Language)},
		{key: "llm.max_requests", set: count(&c.LLM.MaxRequests)},
		{key: "embedding.provider", variable: "EMBEDDING_PROVIDER", set: provider(&c.Embedding.Provider)},
		{key: "embedding.model", variable: "EMBEDDING_MODEL", set: anyText(&c.Embedding.Model)},
		{key: "embedding.base_url", variable: "EMBEDDING_BASE_URL", set: baseURL(&c.Embedding.BaseURL)},
		{key: "embedding.api_key", variable: "EMBEDDING_API_KEY", set: apiKey(&c.Embedding.APIKey)},
		{key: "embedding.dimensions", set: count(&c.Embedding.Dimensions)},
		{key: "embedding.batch_size", set: count(&c.Embedding.BatchSize)},
		{key: "index.include", list: &c.Index.Include},
		{key: "index.exclude", list: &c.Index.Exclude},
		{key: "index.max_file_bytes", set: byteSize(&c.Index.MaxFileBytes)},
	}
}

func anyText(into *string) func(string) error {
	return func(value string) error {
		*into = value
		return nil
	}
}

// Neither a key nor a URL, which may hold a password, is repeated in an error.
func apiKey(into *string) func(string) error {
	return func(value string) error {
		if strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return errors.New("holds a space or a non-ASCII character: paste the key alone")
		}
		*into = value
		return nil
	}
}

func baseURL(into *string) func(string) error {
	return func(value string) error {
		u, err := url.Parse(value)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
			return errors.New("is not an http or https URL: write it like http://localhost:11434/v1")
		}
		if u.User != nil {
			return errors.New("holds a user name or password: put the credential in api_key")
		}
		// Providers' pages show the whole endpoint, and people paste that.
		value = strings.TrimRight(value, "/")
		*into = strings.TrimSuffix(strings.TrimSuffix(value, "/chat/completions"), "/embeddings")
		return nil
	}
}

func provider(into *string) func(string) error {
	return func(value string) error {
		switch name := strings.ToLower(value); name {
		case ProviderLocal, ProviderOpenAI, ProviderNone:
			*into = name
			return nil
		}
		return fmt.Errorf("is %q: use local, none, or openai (for any compatible server, with base_url)", value)
	}
}

func count(into *int) func(string) error {
	return func(value string) error {
		n, err := strconv.ParseFloat(value, 64)
		if err != nil || n < 1 || n > math.MaxInt32 || n != math.Trunc(n) {
			return fmt.Errorf("is %q: use a whole number above zero, without separators", value)
		}
		*into = int(n)
		return nil
	}
}

func byteSize(into *int64) func(string) error {
	return func(value string) error {
		n, err := humanize.ParseBytes(strings.ReplaceAll(value, "_", ""))
		// A comma may be a decimal mark or a thousands separator.
		if err != nil || n < 1 || n > 1<<30 || strings.Contains(value, ",") {
			return fmt.Errorf("is %q: use a size of up to 1 GiB, such as 2097152 or 2MiB", value)
		}
		*into = int64(n)
		return nil
	}
}
