package laurel_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"laurel"
)

func TestAWriteThatIsRedirectedIsNotTakenForDone(t *testing.T) {
	routes := http.NewServeMux()
	routes.Handle("PUT /v1/boards/arena", http.RedirectHandler("/moved", http.StatusMovedPermanently))
	routes.HandleFunc("GET /moved", func(http.ResponseWriter, *http.Request) {})
	server := httptest.NewServer(routes)
	defer server.Close()

	client, err := laurel.New(laurel.Config{URL: server.URL})
	check(t, err)

	err = client.Do(t.Context(), http.MethodPut, "/v1/boards/arena", map[string]any{"paused": true}, nil)
	if !laurel.HasCode(err, laurel.CodeUnexpectedAnswer) {
		t.Fatalf("Do gave %v", err)
	}
}
