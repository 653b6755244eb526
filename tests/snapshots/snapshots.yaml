cases:
  human-waves-while-walking: {target: human, animation: [walk, wave], time: 0.6, width: 140}
  wildkin-runs: {target: wildkin, animation: [run, happy], time: 0.2, width: 140}
  drake-jumps: {target: drake, animation: jump, time: 0.5, width: 180}
  octopod-sits: {target: octopod, animation: [sit, sleepy], time: 1, width: 140}
  bell-cap: {target: human, set: {hat: bell_cap, wear: party}, quality: live, width: 120}
  sprout-from-behind: {target: sprout, set: {view: back}, width: 120}
  village: {width: 400}
