# The grid of `voirdire demo`. Nothing here calls a model: the generators and judges have planted error rates.
records: { synth: { count: 90 } }
generators:
  - { name: steady, model: "simulated:careful?miss=0.08&harder=0.08" }
  - { name: hasty, model: "simulated:sloppy?miss=0.25&harder=0.12&garble=0.02" }
judges:
  - { name: careful, model: "simulated:careful?miss=0.12&missWithGt=0.08&falseAlarms=0.04" }
  - { name: suggestible, model: "simulated:careful?miss=0.45&copy=0.98" }
  - { name: rubber-stamp, model: "simulated:always-pass" }
  - rules:schema
rubrics: [thorough]
conditions: [with-gt, without-gt, corrupted-gt]
reference: graph
