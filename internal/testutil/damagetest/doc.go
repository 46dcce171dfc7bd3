// Package damagetest damages the corpus's fonts and images as it runs, and checks
// that each spoils nothing but itself.
package damagetest
