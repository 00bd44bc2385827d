package persistence

var SimplifyInSteps = simplify
