# Do skills help, and would a judge have told you so? Everything here is simulated, so it needs no key.
# A simulated agent does not read the skills: their effects are planted in its spec. Put in a model to measure yours.
name: skill-lift
records:
  synth:
    count: 120
    catalogues:
      - ../../data/domains/it-service-management.yaml
      - ../../data/domains/retail-fulfilment.yaml
      - ../../data/domains/corporate-travel.yaml
skills:
  - { path: skills/service-desk, domains: [it-service-management] }
  - { path: skills/order-handling, domains: [retail-fulfilment] }
  - { path: skills/travel-desk, domains: [corporate-travel] }
generators:
  # The right skill makes it err less, and a wrong one more.
  - name: learner
    model: "simulated:sloppy?lift=0.25&harm=0.15&correlation=0.3"
    mode: agent
    skills: [none, right, wrong, choose]
  # The right skill only makes it look things up again.
  - name: padder
    model: "simulated:sloppy?pad=1&correlation=0.3"
    mode: agent
    skills: [none, right]
judges:
  - { name: fair, model: "simulated:careful" }
  - { name: likes-length, model: "simulated:length-biased" }
rubrics: [thorough]
conditions: [without-gt]
reference: executed
