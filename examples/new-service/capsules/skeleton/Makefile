.PHONY: test
test:
	test -s README.md
