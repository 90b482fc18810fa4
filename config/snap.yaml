# The paper again, sampled from its own source files.
study: snap
datasets:
  - snap_Amazon_Instant_Video
  - snap_Apps_for_Android
  - snap_Automotive
  - snap_Baby
  - snap_Beauty
  - snap_Digital_Music
  - snap_Health_and_Personal_Care
  - snap_Musical_Instruments
  - snap_Patio_Lawn_and_Garden
  - snap_Pet_Supplies
  - snap_Tools_and_Home_Improvement
  - snap_Toys_and_Games
background: []
