gavel_assets(sdk .)
