// Package shipping holds only tests: that other programs can import the library
// cheaply, and that the command installs and runs outside the checkout. Those
// with the build tag "release" take a minute and need git, make and tar.
package shipping
