version: 1
entities:
- uuid: 2a8ac7e4-4ef9-8d74-a023-29e27c5ce410
  parent: null
  components:
    tag: imp
    depth:
      z: 0.0
      by_y: true
    character:
      format: 1
      race: kept:imp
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
        head/hat:
          part: kept:Cap
          bends:
            middle: 10.0
        head/eyes/pupils:
          part: RoundPupils
      colors:
        skin: "#fbd9bd"
        hair: "#112233"
        eyes: "#2f8f7f"
        cloth: "#008080"
        accent: "#f5bb48"
        linen: "#fdf2dc"
        trousers: "#55507c"
        leather: "#96603e"
    animator:
      states: kept:moods
      time: 0.05000000260770321
      parameters:
        calm: true
      layers:
      - fade:
        - 0.030000003
        - 1.0
        playing:
        - state: idle
          time: 0.05000000260770321
          covered: 0.05000000260770321
          age: 0.05000000260770321
          share: 1.0
          started: true
        - state: still
          time: 0.0
          covered: 0.030000003054738045
          age: 0.030000003054738045
          started: true
      springs:
        weights:
        - - - 147.93195
            - 128.99855
          - - 3.7252903e-9
            - 0.0
          - - 0.057248436
            - 0.0012219113
          - - 0.042845465
            - 0.000913872
          - - -0.50003713
            - -0.010642702
        - - - 153.36208
            - -185.54193
          - - 0.0
            - 0.0
          - - -0.11568993
            - -0.0017500382
          - - -0.08851986
            - -0.0013271964
          - - 1.7365391
            - 0.02616327
        lag: 0.0
        transform:
        - 1.0
        - 0.0
        - 0.0
        - 1.0
        - 0.0
        - 0.0
        flipped: false
    properties:
      gold: 3
- uuid: 9de9e072-52fa-841d-b5c5-a15eccb6b895
  parent: 0
  components:
    transform:
      position:
      - 5.0
      - 6.0
      rotation: 7.0
      scale:
      - 1.0
      - 1.0
    drawing:
      part: kept:Cap
- uuid: 5ff03ec9-207a-8163-a460-46061ff988b7
  parent: null
  components:
    character:
      format: 1
      race: drake
      name: 竜
      complete: true
      parts:
        body:
          part: DrakeBody
          morph_x: 0.3
          morph_y: 0.5
        left_wing:
          part: BatWing
        left_leg:
          part: DrakeHindLeg
        left_foreleg:
          part: DrakeForeleg
        tail:
          part: SpadeTail
        saddle: null
        right_leg:
          part: DrakeHindLeg
        right_foreleg:
          part: DrakeForeleg
        right_wing:
          part: BatWing
        collar:
          part: BellCollar
        head:
          part: DrakeHead
          morph_x: 0.3
        head/horns:
          part: SweptHorns
        head/frill:
          part: FinFrill
        head/eyes:
          part: DrakeWideEyes
        head/mouth:
          part: DrakeSmileMouth
        head/brows:
          part: DrakeRidgeBrows
        head/topper: null
        head/eyes/pupils:
          part: DrakeRoundPupils
      colors:
        scales: "#63b58c"
        belly: "#fbe9b9"
        fins: "#f0906a"
        eyes: "#c1862e"
        cloth: "#cf5650"
        accent: "#f5bb48"
        linen: "#fdf2dc"
        leather: "#96603e"
    animator:
      clip: walk
      time: 0.2500000026077032
      springs:
        weights:
        - - - 20.791012
            - 184.57043
          - - 0.0
            - 0.0
          - - -0.63329345
            - 0.6670336
          - - -0.614986
            - 0.3913691
          - - 8.607013
            - -6.0810237
        - - - 24.262989
            - 137.38469
          - - 0.0
            - 0.0
          - - -7.273034
            - 0.52941954
          - - -6.436701
            - 0.2906058
          - - 76.7405
            - -4.0147767
        - - - 124.211395
            - 27.885746
          - - 0.0
            - 5.9604645e-8
          - - -1.4151443
            - -2.7269545
          - - -1.2208378
            - -2.998142
          - - 28.20635
            - 70.105446
        lag: 0.0
        transform:
        - 1.0
        - 0.0
        - 0.0
        - 1.0
        - 0.0
        - 0.0
        flipped: false
resources:
  camera:
    position:
    - 0.0
    - 0.0
    size:
    - 900.0
    - 900.0
    background: "#00000000"
