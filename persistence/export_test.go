package persistence

var SimplifyInSteps, DenoiseWithEffort = simplify, denoise
