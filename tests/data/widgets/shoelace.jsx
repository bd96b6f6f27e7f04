import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/dialog/dialog.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/radio-group/radio-group.js";
import "@shoelace-style/shoelace/dist/components/radio/radio.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import theme from "@shoelace-style/shoelace/dist/themes/light.styles.js";

document.getElementById("root").innerHTML = `<style>${theme.cssText}</style>
  <sl-input id="Name" label="Name"></sl-input>
  <sl-checkbox id="Gift">Gift</sl-checkbox>
  <sl-switch id="News" checked>News</sl-switch>
  <sl-radio-group id="By"><sl-radio value="post">By post</sl-radio></sl-radio-group>
  <sl-select id="Size" label="Size" value="Small">
    <sl-option value="Small">Small</sl-option><sl-option value="Large">Large</sl-option>
  </sl-select>
  <sl-button disabled>Pay</sl-button>
  <sl-button onclick="asking.show()">Delete</sl-button>
  <sl-dialog id="asking" label="Really?">
    <sl-input id="Asked" label="Name"></sl-input>
    <sl-button slot="footer" onclick="asking.hide(); note('Deleted')">Confirm</sl-button>
  </sl-dialog>`;
addEventListener("sl-input", ({ target }) => note(`${target.id} ${target.checked ?? target.value}`));
