// Package browsertest drives the tuning notebook in real JupyterLab with
// Chromium. Its test has the build tag "browser"; `make browser-test` runs it.
package browsertest
