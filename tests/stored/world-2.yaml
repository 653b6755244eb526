version: 1
entities:
- uuid: 2a8ac7e4-4ef9-8d74-a023-29e27c5ce410
  parent: null
  components:
    drawing:
      file: signs:Scenes/sign.svg
    properties:
      room: "007"
- uuid: 9de9e072-52fa-841d-b5c5-a15eccb6b895
  parent: null
  components:
    character:
      format: 1
      race: signs:ghost
      complete: true
      parts:
        torso:
          part: HumanTorso
          morph_x: 0.5
          morph_y: 0.3
        left_leg:
          part: HumanLeg
        right_leg:
          part: HumanLeg
        left_arm:
          part: HumanArm
        right_arm:
          part: HumanArm
        head:
          part: HumanHead
        shoes:
          part: Boots
        bottom:
          part: Trousers
        top:
          part: Tunic
        neck: null
        back: null
        left_arm/held: null
        right_arm/held: null
        head/markings: null
        head/beard: null
        head/eyes:
          part: RoundEyes
        head/mouth:
          part: SoftMouth
        head/nose:
          part: ButtonNose
        head/brows:
          part: SoftBrows
        head/glasses: null
        head/hair:
          part: LongHair
        head/hat: null
        head/eyes/pupils:
          part: RoundPupils
      colors:
        skin: "#fbd9bd"
        hair: "#c9603a"
        eyes: "#2f8f7f"
        cloth: "#2f9490"
        accent: "#f5bb48"
        linen: "#fdf2dc"
        trousers: "#55507c"
        leather: "#96603e"
      wear:
      - knight
      over_outfits:
        parts:
          hat:
            part: Crown
        colors:
          cloth: "#654321"
    animator:
      clip: walk
      time: 0.01666666753590107
      springs:
        weights:
        - - - 149.2847
            - 209.06662
          - - 0.0
            - 0.0
          - - -0.0014798512
            - -1.0121613
          - - -0.00075823284
            - -0.51860213
          - - 0.008620641
            - 5.896188
        - - - 144.32388
            - 303.937
          - - 0.0
            - 0.0
          - - -0.011945106
            - -1.021766
          - - -0.006100416
            - -0.5218202
          - - 0.06035597
            - 5.162757
        - - - 154.85251
            - 143.26495
          - - 0.0
            - 0.0
          - - 0.1050795
            - -0.9884028
          - - 0.05426304
            - -0.5104111
          - - -0.80052316
            - 7.5299106
        lag: 0.0
        transform:
        - 1.0
        - 0.0
        - 0.0
        - 1.0
        - 0.0
        - 0.0
        flipped: false
      travel: 4.166667
      events:
      - - step
        - 0
resources: {}
