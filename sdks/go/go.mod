module laurel

go 1.24

require github.com/standard-webhooks/standard-webhooks/libraries v1.4.2
