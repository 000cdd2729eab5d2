// Package version names this build of the product.
package version

// Product is stamped on every event and report. Release builds set it with the linker.
var Product = "0.1.0"
